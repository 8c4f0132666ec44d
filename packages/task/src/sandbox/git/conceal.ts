// What git is told in the sandbox, so that it works around hidden files and prints none of their history.
import { relative } from 'node:path';
import {
  isFolder,
  isInside,
  isRaw,
  onDisk,
  PUBLIC_FILE_GLOBS,
  pathFrom,
  SECRET_FILE_GLOBS,
} from '@tongs/foundation/paths';
import { type Contents, ownName } from './contents.ts';
import type { Plumbing } from './plumbing.ts';

export interface Concealed {
  /** Hidden paths in the working tree. */
  paths: string[];
  /** Patterns for what rules deny, which may exist only in the history. */
  patterns: string[];
}

/** The flag that tongs set on some entries of the index, and takes off again. */
export interface Marks {
  flag: string;
  paths: string[];
}

/** A binary file is still printed under `--text`, but one with a converter is not. Upkeep is the real folder's. */
const SETTINGS = String.raw`[diff "hidden"]
binary = true
textconv = "f() { echo \"[hidden file $(git hash-object --stdin <\"$1\")]\"; }; f"
[gc]
auto = 0
[maintenance]
auto = false`;

export async function conceal(contents: Contents, { paths, patterns }: Concealed, plumbing: Plumbing): Promise<Marks> {
  const { repository } = plumbing;
  const names = paths.map((path) => relative(repository.top, path));
  const literal = names.map((name) => `/${name.replace(/[\\*?[]/g, '\\$&')}`);
  const surround = (name: string, before: string[], after: string[]): void => {
    const lines = (texts: string[]): Buffer => Buffer.from(onDisk(texts.map((text) => `${text}\n`).join('')));
    const own = contents.get(name)?.bytes ?? Buffer.alloc(0);
    contents.set(name, { bytes: Buffer.concat([lines(before), own, lines(['', ...after])]), mtime: new Date(0) });
  };
  const whole = literal.map((pattern, index) => (isFolder(paths[index] ?? '') ? `${pattern}/**` : pattern));
  surround('config', [], [SETTINGS]);
  surround(
    'info/attributes',
    [...SECRET_FILE_GLOBS.map((glob) => `${glob} diff=hidden`), ...PUBLIC_FILE_GLOBS.map((glob) => `${glob} !diff`)],
    [...whole, ...patterns].map((pattern) => `${JSON.stringify(pattern)} diff=hidden`),
  );
  // `git add -A` gives up on a file that it cannot read.
  surround(
    'info/exclude',
    [],
    literal.map((pattern) => pattern.replace(/\n/g, '?').replace(/ $/, '\\ ')),
  );

  // So do `git diff` and `git stash`, if it is tracked. A sparse checkout sets the first flag as it likes.
  const flag = contents.has(ownName(repository, 'info/sparse-checkout')) ? 'assume-unchanged' : 'skip-worktree';
  const index = contents.get(ownName(repository, 'index'));
  if (!index || !names.length) return { flag, paths: [] };
  const unmarked = flag === 'skip-worktree' ? /^[Hh] / : /^H /;
  // No argument can spell a name that is not UTF-8.
  const listed = await plumbing.list(index, ['-v', '--', ...(names.some(isRaw) ? [] : names)]);
  const isHidden = (path: string): boolean => names.some((name) => isInside(path, name));
  const tracked = listed.filter((record) => isHidden(pathFrom(Buffer.from(record.slice(2), 'latin1'))));
  const marks = { flag, paths: tracked.filter((record) => unmarked.test(record)).map((record) => record.slice(2)) };
  contents.set(ownName(repository, 'index'), await plumbing.update(index, [`--${flag}`, '--stdin'], marks.paths));
  return marks;
}
