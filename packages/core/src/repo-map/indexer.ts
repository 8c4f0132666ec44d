// Keeps the tags of a tree's source files. A file is read again when its stamp changes, and parsed when its content does.
import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { UserError } from '@tongs/foundation';
import { DiskCache } from '@tongs/foundation/cache';
import { decode } from '@tongs/foundation/files';
import { listFiles } from '../search/ripgrep.ts';
import { type Grammar, grammarOf } from './grammars.ts';
import type { SourceParser } from './parser.ts';
import type { Source, Tags } from './tags.ts';

export const MAX_SOURCE_BYTES = 1024 * 1024;
/** Goes up whenever the queries or the shape of the tags change. */
const VERSION = 2;
const MAX_FILES = 50_000;
const CACHE_BYTES = 128 * 1024 * 1024;
const BATCH = 24;
const FILES_PER_PARSER = 150;
const MAX_PARSERS = 6;
const MINIFIED_LINE_LENGTH = 400;
const NO_TAGS: Tags = { names: '', defined: [], reach: [], lines: [], used: [], accessed: [] };

interface SourceFile {
  /** Relative to the mapped folder. */
  path: string;
  grammar: Grammar;
}

export interface IndexedFile extends SourceFile {
  stamp: string;
  digest: string;
  tags: Tags;
}

export interface IndexRequest {
  home: string;
  /** A part of the project, or a worktree of it, starts from the project's index. */
  project: string;
  folder: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  /** Too slow to ask of every file, so it is asked before one is read and before one is shown. */
  mayRead(path: string): boolean;
  onProgress(text: string): void;
}

export async function indexFolder(request: IndexRequest): Promise<IndexedFile[]> {
  const { home, project, folder, mayRead } = request;
  // The cache loads while the tree is being listed.
  const listing = listSources(request);
  const cache = new DiskCache<IndexedFile[]>(home, 'repo-map', CACHE_BYTES);
  const keyOf = (path: string): string => `${VERSION} ${path}`;
  const before = cache.get(keyOf(folder)) ?? [];
  const byPath = new Map(before.map((file) => [file.path, file]));

  const stale: IndexedFile[] = [];
  const files = (await listing).flatMap((source) => {
    const stamp = stampOf(`${folder}/${source.path}`);
    const known = byPath.get(source.path);
    if (!stamp) return [];
    if (known?.stamp === stamp) return known;
    if (!mayRead(`${folder}/${source.path}`)) return [];
    const file = { ...source, stamp, digest: '', tags: NO_TAGS };
    stale.push(file);
    return file;
  });
  if (stale.length) {
    const related = before.length || folder === project ? before : (cache.get(keyOf(project)) ?? []);
    await refresh(stale, new Map(related.map(({ digest, tags }) => [digest, tags])), request);
  }
  if (stale.length || files.length !== before.length) cache.set(keyOf(folder), files);
  return files;
}

async function listSources(request: IndexRequest): Promise<SourceFile[]> {
  const sources = (await listFiles(request.folder, request)).flatMap((path) => {
    const grammar = grammarOf(path);
    return grammar ? { path, grammar } : [];
  });
  if (sources.length <= MAX_FILES) return sources;
  throw new UserError(
    `${request.folder} has ${sources.length} source files, over the limit of ${MAX_FILES}. Map one of its folders.`,
  );
}

/** Nothing for a file that is gone or too large. */
function stampOf(path: string): string | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats && stats.size <= MAX_SOURCE_BYTES ? `${stats.size} ${stats.ctimeMs}` : undefined;
}

/** Nothing for a file that cannot be read or is minified. */
function readSource(path: string): string | undefined {
  try {
    const { text } = decode(readFileSync(path));
    const isMinified = text.length > 4096 && text.length / text.split('\n').length > MINIFIED_LINE_LENGTH;
    return isMinified ? undefined : text;
  } catch {
    return undefined;
  }
}

async function refresh(stale: IndexedFile[], byDigest: Map<string, Tags>, request: IndexRequest): Promise<void> {
  const { folder, env, signal, onProgress } = request;
  const { SourceParser } = await import('./parser.ts');
  let taken = 0;
  let done = 0;

  const work = async (parser: SourceParser): Promise<void> => {
    while (taken < stale.length) {
      signal.throwIfAborted();
      const batch = stale.slice(taken, taken + BATCH);
      taken += batch.length;
      const unknown = new Map<string, Source>();
      for (const file of batch) {
        const text = readSource(`${folder}/${file.path}`);
        if (!text) continue;
        file.digest = hash('sha1', `${file.grammar} ${text}`, 'base64');
        if (!byDigest.has(file.digest)) unknown.set(file.digest, { grammar: file.grammar, text });
      }
      const parsed = unknown.size ? await tagsOfAll([...unknown.values()], parser, signal) : await yieldToEvents([]);
      for (const [i, digest] of [...unknown.keys()].entries()) byDigest.set(digest, parsed[i] ?? NO_TAGS);
      done += batch.length;
      onProgress(`Parsing source files: ${done} of ${stale.length}`);
    }
  };

  const count = Math.min(availableParallelism(), MAX_PARSERS, Math.ceil(stale.length / FILES_PER_PARSER));
  const parsers = Array.from({ length: count }, () => new SourceParser(env));
  try {
    await Promise.all(parsers.map(work));
  } finally {
    taken = stale.length;
    for (const parser of parsers) parser.close();
  }
  for (const file of stale) file.tags = byDigest.get(file.digest) ?? NO_TAGS;
}

/** A file that crashes the parser is left out, and the rest of its batch is not. */
async function tagsOfAll(sources: Source[], parser: SourceParser, signal: AbortSignal): Promise<Tags[]> {
  const together = await parser.parse('tags', sources, signal);
  if (together) return together;
  if (!(await parser.parse('tags', [{ grammar: 'go', text: '' }], signal)))
    throw new UserError('The source parser does not start. Install tongs again.');
  const tags: Tags[] = [];
  for (const source of sources) tags.push((await parser.parse('tags', [source], signal))?.[0] ?? NO_TAGS);
  return tags;
}
