// A marketplace is a folder or repository whose .claude-plugin/marketplace.json lists plugins.
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { problemsOf, UserError } from '@tongs/foundation';
import { isRecord, readJsonFile } from '@tongs/foundation/files';
import * as z from 'zod';
import { clone, type Fetching, folderIn, GIT_URL, obtain } from './fetch.ts';
import { type Source, sourceOf } from './origin.ts';

const LISTING = '.claude-plugin/marketplace.json';
const ON_GITHUB = /^[\w.-]+\/[\w.-]+$/;

const listingSchema = z.object({
  metadata: z.object({ pluginRoot: z.string().optional() }).optional(),
  plugins: z.array(z.looseObject({ name: z.string(), source: z.unknown() })),
});

const remoteSchema = z
  .object({
    source: z.enum(['github', 'git', 'url', 'git-subdir']),
    repo: z.string(),
    url: z.string(),
    path: z.string(),
    ref: z.string(),
    sha: z.string(),
  })
  .partial();

/** The plugin's folder, and its entry, which stands in for a missing manifest. */
export async function fromMarketplace(
  name: string,
  marketplace: string,
  top: string,
  fetching: Fetching,
): Promise<{ folder: string; entry: object }> {
  const listing = listingSchema.safeParse(readJsonFile(join(top, LISTING)) ?? null);
  if (!listing.success) {
    const cause = existsSync(join(top, LISTING)) ? problemsOf(listing.error).join('; ') : 'it is missing';
    throw new UserError(`${marketplace} has no usable ${LISTING}: ${cause}.`);
  }
  const { plugins, metadata } = listing.data;
  const entry = plugins.find((plugin) => plugin.name.toLowerCase() === name.toLowerCase());
  if (!entry)
    throw new UserError(
      `${marketplace} has no plugin "${name}". It has: ${plugins.map((one) => one.name).join(', ')}.`,
    );
  const { source } = entry;
  if (typeof source !== 'string') return { folder: await fetchRemote(source, `The plugin "${name}"`, fetching), entry };
  const path = source.startsWith('.') ? source : join(metadata?.pluginRoot ?? '.', source);
  return { folder: folderIn(top, path, marketplace), entry };
}

interface Located {
  origin: Source;
  fetch(): Promise<string>;
}

/** A folder, or `URL[#FOLDER]`. */
export const locateFolder = (source: string, fetching: Fetching): Located => ({
  origin: GIT_URL.test(source) ? { url: source.split('#')[0] } : { path: resolve(fetching.cwd, source) },
  fetch: () => obtain(source, fetching),
});

/** By a name that Claude Code knows it under, or as a folder, a git URL or OWNER/REPO. */
export function locateMarketplace(marketplace: string, fetching: Fetching & { userHome: string }): Located {
  const at = (data: unknown, key: string): unknown =>
    isRecord(data) && Object.hasOwn(data, key) ? data[key] : undefined;
  const claudeFile = (path: string): unknown => readJsonFile(join(fetching.userHome, '.claude', path));
  const known =
    at(claudeFile('plugins/known_marketplaces.json'), marketplace) ??
    at(at(claudeFile('settings.json'), 'extraKnownMarketplaces'), marketplace);
  const source = at(known, 'source');
  const copy = at(known, 'installLocation') ?? (at(source, 'source') === 'directory' && at(source, 'path'));
  const origin = sourceOf(source ?? { repo: marketplace });
  if (typeof copy === 'string' && existsSync(join(copy, LISTING))) return { origin, fetch: async () => copy };
  if (source) return { origin, fetch: () => fetchRemote(source, `The marketplace "${marketplace}"`, fetching) };
  if (GIT_URL.test(marketplace) || existsSync(resolve(fetching.cwd, marketplace)))
    return locateFolder(marketplace, fetching);
  if (ON_GITHUB.test(marketplace) && !marketplace.startsWith('.'))
    return { origin, fetch: () => fetchRemote(origin, marketplace, fetching) };
  throw new UserError(
    `There is no marketplace "${marketplace}". After the @, give its folder, its git URL or OWNER/REPO.`,
  );
}

function fetchRemote(source: unknown, subject: string, fetching: Fetching): Promise<string> {
  const { repo, url = repo ?? '', source: kind, path, ref, sha } = remoteSchema.safeParse(source).data ?? {};
  const address = ON_GITHUB.test(url) ? `https://github.com/${url}.git` : url;
  if (!GIT_URL.test(address))
    throw new UserError(`${subject} comes from ${JSON.stringify(source)}. tongs takes only folders and git.`);
  return clone({ url: address, ref: sha ?? ref, path: kind === 'git-subdir' ? path : undefined }, fetching);
}
