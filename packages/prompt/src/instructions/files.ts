import { existsSync, realpathSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { parseFrontMatter } from '@tongs/foundation/front-matter';
import { isInside, readableEntries, shownPath } from '@tongs/foundation/paths';
import { filesUnder } from '../config/index.ts';
import { findReferences } from '../references/index.ts';

const RULES = '.claude/rules';
const NAMES = ['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md', 'CLAUDE.local.md', RULES];
const MAX_IMPORT_DEPTH = 4;
const MAX_CHARACTERS = 200_000;

export interface InstructionFile {
  name: string;
  content: string;
  /** The patterns of the files that it is limited to. */
  paths?: string[];
  modifiedAt: number;
}

export interface Source {
  path: string;
  /** The folder in which it may import all but secret and denied files. */
  reach: string;
  /** The user's own files may be links to anywhere. */
  own: boolean;
}

export interface Reading {
  root: string;
  cwd: string;
  userHome: string;
  mayRead(path: string, reach: string): boolean;
  warn(text: string): void;
}

/** Asked after every call, and of files too, so the usual answer of none is kept cheap. */
export function instructionPaths(folder: string): string[] {
  const present = existsSync(`${folder}/`) ? NAMES.filter((name) => existsSync(`${folder}/${name}`)) : [];
  return present.map((name) => join(folder, name));
}

/** Also takes `Claude.md` and the like. In other folders, an `agents.md` is more often a page about agents. */
export function rootInstructionPaths(root: string): string[] {
  const present = readableEntries(root).map(({ name }) => name);
  const spelt = (name: string): string =>
    present.includes(name) ? name : (present.find((other) => other.toLowerCase() === name.toLowerCase()) ?? name);
  return NAMES.map((name) => join(root, spelt(name))).filter(existsSync);
}

/**
 * Reads each file once, followed by its imports. A clone could link or import its way to a secret, so both
 * obey the read permissions.
 */
export function readInstructions(sources: Source[], reading: Reading): InstructionFile[] {
  const { root, cwd, userHome, mayRead, warn } = reading;
  const files: InstructionFile[] = [];
  const seen = new Set<string>();
  const unchecked = new Set(
    sources.map(({ path, own }) => (own && existsSync(path) ? realpathSync.native(path) : path)),
  );
  let room = MAX_CHARACTERS;

  const read = (path: string, depth: number, source: Source): void => {
    const real = realpathSync.native(path);
    if (seen.has(real)) return;
    if (!unchecked.has(real) && !mayRead(real, source.reach))
      throw new UserError(`The read permissions do not allow ${real}.`);
    if (depth > MAX_IMPORT_DEPTH) throw new UserError(`${path} is more than ${MAX_IMPORT_DEPTH} imports deep.`);
    seen.add(real);
    if (path.endsWith(RULES)) {
      for (const rule of filesUnder(real, /\.md$/i)) {
        if (source.own && existsSync(rule)) unchecked.add(realpathSync.native(rule));
        else if (unchecked.has(real)) unchecked.add(rule);
        tryRead(rule, depth, source);
      }
      return;
    }
    const text = readTextFile(path)?.trim() ?? '';
    if (!text || text.includes('\0')) return;
    const matter = parseFrontMatter(text);
    const paths = matter.list('paths');
    const content = paths ? matter.body : text;
    if (content.length > room) throw new UserError(`${path} goes past the limit of 200,000 characters in all.`);
    if (!files.some((file) => file.content === content)) {
      room -= content.length;
      files.push({ name: shownPath(cwd, path), content, paths, modifiedAt: statSync(real).mtimeMs });
    }
    // A project's file gains no reach from being imported.
    const importer =
      depth > 0 && isInside(real, root) && !isInside(userHome, root) ? { path, reach: root, own: false } : source;
    for (const imported of findReferences(content, { cwd: dirname(path), userHome })) {
      if (!imported.isFolder) tryRead(imported.path, depth + 1, importer);
    }
  };
  const tryRead = (path: string, depth: number, source: Source): void => {
    try {
      if (existsSync(path)) read(path, depth, source);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      warn(`${error.message} It is left out of the instructions.`);
    }
  };
  for (const source of sources) tryRead(source.path, 0, source);
  return files;
}
