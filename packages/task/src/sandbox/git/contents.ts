// Which files of a git folder are copied and which come back, and how they are read.
import { closeSync, constants, fstatSync, openSync, readFileSync, readlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { codeOf } from '@tongs/foundation';
import { isFolder, onDisk, pathFrom, type RepositoryFolders, readableEntries } from '@tongs/foundation/paths';

/** By path from the shared git folder. */
export type Contents = Map<string, { bytes: Buffer; mtime: Date }>;

/** `settings` never come back. `state` is HEAD, the stash, and where a merge, rebase or bisect stands. */
type Kind = 'settings' | 'refs' | 'log' | 'state' | 'index';

const SHARED: [RegExp, Kind][] = [
  [/^(?:refs(?:\/|$)|packed-refs$)/, 'refs'],
  [/^(?:logs\/refs\/stash$|shallow$|(?:rr-cache|reftable)(?:\/|$))/, 'state'],
  [/^logs(?:\/refs)?$|^logs\/refs\/heads(?:\/|$)/, 'log'],
  [/^(?:HEAD|config|description|info|info\/(?:exclude|attributes|grafts))$/, 'settings'],
];

const OWN: [RegExp, Kind][] = [
  [/^index$/, 'index'],
  [/^refs(?:\/|$)/, 'refs'],
  [/^logs(?:\/HEAD)?$/, 'log'],
  [/^(?:(?:[A-Z_]+_)?HEAD|(?:MERGE|BISECT)_[A-Z_]+|AUTO_MERGE|SQUASH_MSG|COMMIT_EDITMSG|sharedindex\.\w+)$/, 'state'],
  [/^(?:rebase-merge|rebase-apply|sequencer|reftable)(?:\/|$)/, 'state'],
  [/^(?:commondir|gitdir|config\.worktree|info|info\/sparse-checkout)$/, 'settings'],
];

/** The path of a file that each worktree has for itself. */
export const ownName = ({ own, shared }: RepositoryFolders, name = ''): string => relative(shared, join(own, name));

export function kindOf(repository: RepositoryFolders, name: string): Kind | undefined {
  if (name.endsWith('.lock')) return undefined;
  const prefix = repository.own === repository.shared ? '' : `${ownName(repository)}/`;
  const among = (kinds: typeof OWN, text: string) => kinds.find(([pattern]) => pattern.test(text))?.[1];
  return (name.startsWith(prefix) ? among(OWN, name.slice(prefix.length)) : undefined) ?? among(SHARED, name);
}

/** The files and folders that count, in the real git folder or a copy of it. */
export function listContents(repository: RepositoryFolders, root: string): { files: string[]; folders: string[] } {
  const [files, folders] = [[] as string[], [...new Set(['', ownName(repository)])]];
  for (const folder of folders) {
    for (const entry of readableEntries(join(root, folder))) {
      const name = join(folder, entry.name);
      if (!kindOf(repository, name)) continue;
      // Some tools share a git folder through links. No link in a copy is followed.
      const linksToFolder = root === repository.shared && entry.isSymbolicLink() && isFolder(join(root, name));
      (entry.isDirectory() || linksToFolder ? folders : files).push(name);
    }
  }
  return { files, folders };
}

export function readContents(repository: RepositoryFolders, root: string, names?: string[]): Contents {
  const contents: Contents = new Map();
  for (const name of names ?? listContents(repository, root).files) {
    const file = openFile(join(root, name), root === repository.shared);
    if (file === undefined) continue;
    try {
      contents.set(name, { mtime: fstatSync(file).mtime, bytes: readFileSync(file) });
    } finally {
      closeSync(file);
    }
  }
  return contents;
}

/** A command may still be running, and swap any part of the path for a link or a pipe. So what was opened is checked. */
export function openFile(path: string, followLinks = false): number | undefined {
  let file: number;
  try {
    file = openSync(onDisk(path), constants.O_RDONLY | constants.O_NONBLOCK | (followLinks ? 0 : constants.O_NOFOLLOW));
  } catch (error) {
    if (/^(?:ENOENT|ENOTDIR|ELOOP)$/.test(codeOf(error) ?? '')) return undefined;
    throw error;
  }
  const opened = (): string => pathFrom(readlinkSync(`/proc/self/fd/${file}`, 'buffer')).replace(/ \(deleted\)$/, '');
  if (fstatSync(file).isFile() && (followLinks || opened() === path)) return file;
  closeSync(file);
  return undefined;
}

export function differs(a: Contents, b: Contents, name: string): boolean {
  const [first, second] = [a.get(name)?.bytes, b.get(name)?.bytes];
  return first && second ? !first.equals(second) : first !== second;
}

/** The id of each ref that is not symbolic. A loose ref outranks a packed one. */
export function refsIn(repository: RepositoryFolders, contents: Contents): Map<string, string> {
  const packed = contents.get('packed-refs')?.bytes.toString() ?? '';
  const refs = new Map([...packed.matchAll(/^([0-9a-f]+) (refs\/.+)$/gm)].map(([, id = '', ref = '']) => [ref, id]));
  for (const [name, { bytes }] of contents) {
    if (name === 'packed-refs' || kindOf(repository, name) !== 'refs') continue;
    const id = /^[0-9a-f]{40,64}(?=\s*$)/.exec(bytes.toString())?.[0];
    if (id) refs.set(name.startsWith('refs/') ? name : relative(ownName(repository), name), id);
  }
  return refs;
}
