import type { Link } from '../adapters/adapter.ts';
import type { Protocol } from '../catalogue/vendors.ts';
import { Headers } from '../transport/web-classes.ts';

/** What a cloud's credential chain has found. */
export interface Credentials {
  /** The bearer token, or AWS's session token. */
  token?: string;
  accessKeyId?: string;
  secretAccessKey?: string;
  region?: string;
  project?: string;
  /** The project that pays, where a person's own login is used. */
  quotaProject?: string;
  expiresAt?: number;
}

export interface Passage {
  /** The address that the user has set, if any, and their key. Its `fetch` sends a request as it is. */
  link: Link;
  protocol: Protocol;
  modelId: string;
  env: NodeJS.ProcessEnv;
  /** Empty where a key or a gateway stands in for them. */
  credentials: Credentials;
}

/** A cloud serves a vendor's protocol at another path and with other credentials, so it only wraps `fetch`. */
export type Cloud = (passage: Passage) => Link;

/** An adapter's request, less the headers in which its SDK puts a key. */
export function withoutKey(init: RequestInit | undefined): { headers: Record<string, string>; body: Buffer } {
  const headers = new Headers(init?.headers as Record<string, string>);
  for (const name of ['authorization', 'x-api-key', 'x-goog-api-key']) headers.delete(name);
  return { headers: Object.fromEntries(headers), body: (init?.body ?? Buffer.alloc(0)) as Buffer };
}

/** Clouds take from the body some of what Anthropic's own API reads in headers. */
export const withFields = (body: Buffer, fields: object): Buffer =>
  Buffer.concat([Buffer.from(`${JSON.stringify(fields).slice(0, -1)},`), body.subarray(1)]);

/** One segment of a path. An ARN holds slashes. */
export const segment = (text: string): string => encodeURIComponent(text).replace(/%3A|%40/g, decodeURIComponent);
