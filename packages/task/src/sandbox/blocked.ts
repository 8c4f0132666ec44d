import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { DiskView } from '@tongs/foundation/disk';
import { expandHome, isInside, isSecretFile, realPath, statOf } from '@tongs/foundation/paths';
import type { Policy } from './policy.ts';

const MAX_LINES = 40;
const MAX_PATHS = 3;

const NOT_READ =
  /no such file|not found|does not exist|cannot (?:find|open|access)|can't open|cannot connect|denied|not permitted|ENOENT|EACCES|EPERM/i;
const NOT_WRITTEN = /read-only file ?system|resource busy|not permitted|EROFS|EBUSY/i;
const DENIED = /permission denied|EACCES/i;
/** Node reports a read-only folder as missing. */
const NOT_CREATED = /cannot create|directory nonexistent|ENOENT.*, mkdir '/i;
/** A search that passes over a hidden file has not failed. */
const SKIPPED = /^(?:[ef]?grep|rg): .*Permission denied/;
const WORDS = /'([^'\n]+)'|"([^"\n]+)"|‘([^’\n]+)’|(?:file:\/\/)?([^\s'"‘’`:,;()[\]<>=]+)/g;

export interface Blocked {
  path: string;
  writing: boolean;
  /** It lies in sight but is covered, or holds credentials. */
  secret?: boolean;
  /** It is another user's, and root has none of its powers in the sandbox. */
  foreign?: boolean;
  /** Git could not bring it up to date, and may have gone on all the same. */
  byGit?: boolean;
}

/**
 * The paths that a command complained of and that the sandbox did keep from it. The kernel reports no failed look-up,
 * so the output only suggests paths: each is checked against the command's policy and the disk.
 */
export function blockedPaths(output: string, cwd: string, policy: Policy, view: DiskView): Blocked[] {
  const { userHome } = view.machine;
  const found = new Map<string, Blocked>();
  const complaints = output
    .split('\n')
    .filter((line) => [NOT_READ, NOT_WRITTEN, NOT_CREATED].some((sign) => sign.test(line)) && !SKIPPED.test(line));
  for (const line of complaints.slice(0, MAX_LINES)) {
    for (const word of wordsOf(line.slice(0, 1000))) {
      const path = realPath(resolve(cwd, expandHome(word.replace(/(?<=\w)\.$/, ''), userHome)));
      if (found.has(path) || isInside(userHome, path) || /^\/(?:dev|proc)\b/.test(path) || view.isPrivate(path))
        continue;
      const kind = kindOf(path, policy);
      const isThere = existsSync(path);
      const isOutOfSight = kind === 'hidden' || (!kind && !view.shows(path));
      // A line also names the program that complains, and other words that are not what it tried to write.
      const isTarget = isThere
        ? !line.startsWith(`${word}:`)
        : (word.includes('/') || line.includes(`'${word}'`)) && existsSync(dirname(path));
      if (kind !== 'writable' && isTarget && (NOT_WRITTEN.test(line) || NOT_CREATED.test(line)) && kind !== 'hidden') {
        found.set(path, {
          path,
          writing: true,
          byGit: /^(?:error|warning): unable to (?:unlink|create file)/.test(line),
        });
      } else if (
        kind === 'writable' &&
        (isThere || isTarget) &&
        DENIED.test(line) &&
        isForeign(isThere ? path : dirname(path))
      ) {
        found.set(path, { path, writing: true, foreign: true });
      } else if (isThere && isOutOfSight)
        found.set(path, { path, writing: false, secret: kind === 'hidden' || isSecretFile(path) });
    }
  }
  return [...found.values()].slice(0, MAX_PATHS);
}

const isForeign = (path: string): boolean => process.getuid?.() === 0 && !!statOf(path)?.uid;

/** Also what stands between colons, since a shell does not quote a name with spaces. */
const wordsOf = (line: string): string[] =>
  [...[...line.matchAll(WORDS)].map((match) => match.slice(1).find(Boolean) ?? ''), ...line.split(': ')].filter(
    (word) => word.length < 256 && !word.includes('\0'),
  );

function kindOf(path: string, policy: Policy): keyof Policy | undefined {
  return (['readable', 'writable', 'protected', 'hidden'] as const)
    .flatMap((kind) => policy[kind].filter((folder) => isInside(path, folder)).map(({ length }) => ({ kind, length })))
    .sort((a, b) => a.length - b.length)
    .at(-1)?.kind;
}
