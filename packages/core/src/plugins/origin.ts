// Where an installed plugin came from, and what an administrator's lists of marketplaces say of that.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readJsonFile } from '@tongs/foundation/files';
import { isInside } from '@tongs/foundation/paths';
import type { Settings } from '@tongs/foundation/settings';
import * as z from 'zod';

const ORIGIN = '.tongs-origin.json';

/** A marketplace, in Claude Code's form. Only an administrator's has a pattern. */
const sourceSchema = z
  .object({
    repo: z.string(),
    url: z.string(),
    path: z.string(),
    ref: z.string(),
    hostPattern: z.string(),
    pathPattern: z.string(),
  })
  .partial()
  .catch({});

export type Source = z.infer<typeof sourceSchema>;
export type Limits = Pick<Settings, 'strictKnownMarketplaces' | 'blockedMarketplaces'>;

export const sourceOf = (data: unknown): Source => sourceSchema.parse(data);

/** The host and path of a repository, the same however it is reached. Empty for a folder. */
const addressOf = ({ repo, url = repo ? `github.com/${repo}` : '' }: Source): string =>
  url
    .toLowerCase()
    .replace(/^(?:\w+:\/\/)?(?:[^/]*@)?([^/:]*)(?::\d+(?=\/))?[:/]*/, '$1/')
    .replace(/(?:\.git)?\/*$/, '');

function names(entry: Source, origin: Source): boolean {
  const [listed, address] = [addressOf(entry), addressOf(origin)];
  if (!address) {
    const { path = '' } = origin;
    return entry.pathPattern
      ? new RegExp(entry.pathPattern).test(path)
      : !listed && !!entry.path && isInside(path, entry.path);
  }
  if (entry.hostPattern) return new RegExp(entry.hostPattern).test(address.split('/')[0] ?? '');
  const isListed = listed.endsWith('/*') ? address.startsWith(listed.slice(0, -1)) : address === listed;
  return isListed && (!entry.ref || entry.ref === origin.ref);
}

export function mayComeFrom(origin: Source, { strictKnownMarketplaces, blockedMarketplaces }: Limits): boolean {
  const isIn = (list?: unknown[]): boolean | undefined => list?.some((entry) => names(sourceOf(entry), origin));
  return (isIn(strictKnownMarketplaces) ?? true) && !isIn(blockedMarketplaces);
}

export function noteOrigin(folder: string, origin: Source): void {
  // The plugin may have brought a link by that name.
  rmSync(join(folder, ORIGIN), { recursive: true, force: true });
  writeFileSync(join(folder, ORIGIN), JSON.stringify({ ...origin, url: origin.url?.replace(/(?<=\/\/)[^/]*@/, '') }));
}

export const originOf = (folder: string): Source => sourceOf(readJsonFile(join(folder, ORIGIN)) ?? { path: folder });
