// An unfinished rebase can name programs, which the user's own `git rebase --continue` would run unconfined.
import type { Contents } from './contents.ts';

const TODO = /(?:^|\/)rebase-merge\/git-rebase-todo$/;
const MARK = '# only in the sandbox: ';

const changed = (bytes: Buffer, change: (text: string) => string): Buffer =>
  Buffer.from(change(bytes.toString('latin1')), 'latin1');

/** Turns the `exec` steps that a command added into comments, and drops a merge strategy that is a path. */
export function disarmed(name: string, bytes: Buffer, usersOwn: Buffer | undefined): Buffer {
  if (/(?:rebase-merge\/strategy|sequencer\/opts)$/.test(name))
    return changed(bytes, (text) => text.replaceAll('/', ''));
  if (!TODO.test(name)) return bytes;
  const own = usersOwn?.toString('latin1').split('\n') ?? [];
  const disarm = (line: string): string => (/^\s*(?:x|exec)\s/.test(line) && !own.includes(line) ? MARK + line : line);
  return changed(bytes, (text) => text.split('\n').map(disarm).join('\n'));
}

export function rearm(contents: Contents): void {
  for (const [name, file] of contents) {
    if (TODO.test(name))
      contents.set(name, { ...file, bytes: changed(file.bytes, (text) => text.replaceAll(MARK, '')) });
  }
}
