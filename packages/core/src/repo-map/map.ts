import { readFileSync, statSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { type ModelInfo, UserError } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';
import { shownPath } from '@tongs/foundation/paths';
import { estimateTokens } from '@tongs/foundation/tokenizer';
import type { Location } from '../files/location.ts';
import { grammarOf, LANGUAGE_NAMES } from './grammars.ts';
import { type IndexRequest, indexFolder, MAX_SOURCE_BYTES } from './indexer.ts';
import { rankFiles } from './rank.ts';
import { cutToBudget, drawTree, type MappedFile, mostThatFit } from './render.ts';
import type { OutlineEntry } from './tags.ts';

const MAP_TOKENS = 1000;
const OUTLINE_TOKENS = 4000;
/** Counts are estimated, so a part of the budget is kept back. */
const USABLE_SHARE = 0.95;

export interface MapRequest extends Omit<IndexRequest, 'folder'> {
  /** Paths are shown relative to it. */
  cwd: string;
  target: Location;
  tokens?: number;
  family: ModelInfo['family'];
  /** Paths of files or folders, and names of definitions. */
  focus: string[];
}

export interface CodeMap {
  text: string;
  rows: MappedFile[] | OutlineEntry[];
}

/** The map of a folder, or the outline of a file. */
export async function mapOf(request: MapRequest): Promise<CodeMap> {
  const { path, name } = request.target;
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return mapFolder(request);
  if (!stats?.isFile())
    throw new UserError(`${name} is neither a folder nor a file. Give the path of one that exists.`);
  if (stats.size > MAX_SOURCE_BYTES) throw new UserError(`${name} is over the limit of 1 MB. Search it instead.`);
  return outlineFile(request);
}

async function mapFolder(request: MapRequest): Promise<CodeMap> {
  const { cwd, target, tokens = MAP_TOKENS, family, focus, mayRead } = request;
  const folder = target.path;
  const files = await indexFolder({ ...request, folder });
  const ranked = rankFiles(files, {
    paths: focus.map((word) => relative(folder, resolve(cwd, word))),
    // `Shape.area` and `Shape::area` mean both names.
    names: focus.flatMap((word) => (word.includes('/') || grammarOf(word) ? [] : word.split(/\.|::/))),
  });
  const isShown = (path: string): boolean => mayRead(`${folder}/${path}`);
  if (!ranked.some(({ path }) => isShown(path)))
    return { text: `No definitions in ${target.name}. The map reads ${LANGUAGE_NAMES}.`, rows: [] };

  const prefix = folder === cwd ? '' : `${shownPath(cwd, folder)}/`;
  const located = (shown: MappedFile[]): MappedFile[] => shown.map((file) => ({ ...file, path: prefix + file.path }));
  const draw = (shown: MappedFile[]): string =>
    drawTree(located(shown)) + (shown.length < ranked.length ? `\n[${shown.length} of ${ranked.length} files]` : '');
  const shown = cutToBudget(ranked, isShown, tokens * USABLE_SHARE, (some) => estimateTokens(draw(some), family));
  if (!shown.length) throw tooFew(tokens);
  return { text: draw(shown), rows: located(shown) };
}

const tooFew = (tokens: number): UserError => new UserError(`Nothing fits in ${tokens} tokens. Allow more.`);

async function outlineFile({ target, tokens = OUTLINE_TOKENS, family, env, signal }: MapRequest): Promise<CodeMap> {
  const grammar = grammarOf(target.path);
  if (!grammar) throw new UserError(`${target.name} has no outline. There is one for ${LANGUAGE_NAMES}.`);
  const parser = new (await import('./parser.ts')).SourceParser(env);
  const { text } = decode(readFileSync(target.path));
  const [all] = (await parser.parse('outline', [{ grammar, text }], signal).finally(() => parser.close())) ?? [];
  if (!all) throw new UserError(`The parser failed on ${target.name}. Read the file instead.`);
  if (!all.length) return { text: `No definitions in ${target.name}.`, rows: [] };

  // Nested definitions go first, then those at the end.
  const byDepth = all.toSorted((a, b) => a.depth - b.depth);
  const first = (count: number): OutlineEntry[] => byDepth.slice(0, count).sort((a, b) => a.line - b.line);
  const draw = (rows: OutlineEntry[]): string =>
    [
      target.name,
      ...rows.map(
        ({ line, endLine, depth, signature }) =>
          `${'  '.repeat(depth)}${line}${endLine > line ? `-${endLine}` : ''} ${signature}`,
      ),
      ...(rows.length < all.length ? [`[${rows.length} of ${all.length} definitions]`] : []),
    ].join('\n');
  const rows = first(
    mostThatFit(all.length, (count) => estimateTokens(draw(first(count)), family) <= tokens * USABLE_SHARE),
  );
  if (!rows.length) throw tooFew(tokens);
  return { text: draw(rows), rows };
}
