import { isInside } from '@tongs/foundation/paths';
import type { Keeper, Launch } from '../executors/index.ts';
import type { Bind, Enclosure } from './part.ts';

/**
 * What one command may touch, besides the sandbox's own home and temporary folder. Nothing else is there.
 * All paths are real and exist. Of two that overlap, the deeper one decides.
 */
export interface Policy {
  writable: string[];
  /** Stays read-only although it lies in a writable folder. */
  protected: string[];
  readable: string[];
  /** Cannot be read although it lies in a folder that can. */
  hidden: string[];
}

export const joinPolicies = (...policies: (Partial<Policy> | undefined)[]): Policy => {
  const all = (kind: keyof Policy): string[] => policies.flatMap((policy) => policy?.[kind] ?? []);
  return { writable: all('writable'), protected: all('protected'), readable: all('readable'), hidden: all('hidden') };
};

/** So it is when tongs was started in the home folder, or above it. */
export const showsHome = ({ writable, readable }: Policy, home: string): boolean =>
  [...writable, ...readable].some((folder) => isInside(home, folder));

export interface Confining {
  cwd: string;
  policy: Policy;
  binds?: Bind[];
  ports?: number[];
  /** It gets a loopback of its own, and so reaches nothing. */
  offline?: boolean;
}

/** One platform's way to enforce a policy. */
export interface Backend {
  readonly enclosure: Enclosure;
  /** Once it has ended, the backend must be opened again. */
  readonly keeper: Keeper;
  /** The programs that do the confining. A proof holds for as long as they stay the same. */
  readonly programs: string[];
  /** Where commands find their home and their temporary folder. */
  readonly home: string;
  readonly tmp: string;
  confine(launch: Launch, confining: Confining): Launch;
}
