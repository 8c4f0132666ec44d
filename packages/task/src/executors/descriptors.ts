import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { ToolError } from '@tongs/foundation';
import { findProgram } from '@tongs/foundation/processes';
import type { Launch } from './launch.ts';

const O_CLOEXEC = 0o2000000;
/** The descriptor of Node's file events. Its description lists every watched folder, which takes 6 ms for 2,000. */
let ownWatches: number | undefined;

/**
 * The arguments to start right now. A child inherits what tongs itself inherited, and the master side of
 * every task's terminal, through which a confined command could type into an unconfined one.
 */
export function argvToStart({ argv, env, sealed, reportsOn }: Launch): string[] {
  const strays = sealed ? inheritedDescriptors().filter((fd) => fd !== reportsOn) : [];
  if (!strays.length) return argv;
  // Node cannot close them in the child, and `sh` knows only the first ten.
  const bash = findProgram('bash', env);
  if (!bash)
    throw new ToolError('The command did not run: the sandbox needs bash to close the files that tongs has open.');
  return [bash, '--norc', '-p', '-c', `exec "$@" ${strays.map((fd) => `${fd}>&-`).join(' ')}`, 'bash', ...argv];
}

export const inheritedDescriptors = (): number[] =>
  readdirSync('/proc/self/fd')
    .map(Number)
    .filter((fd) => fd > 2 && isInherited(fd));

function isInherited(fd: number): boolean {
  try {
    if (fd === ownWatches && readlinkSync(`/proc/self/fd/${fd}`) === 'anon_inode:inotify') return false;
    const description = readFileSync(`/proc/self/fdinfo/${fd}`, 'utf8');
    const inherited = (Number.parseInt(description.match(/^flags:\s*(\d+)/m)?.[1] ?? '0', 8) & O_CLOEXEC) === 0;
    if (!inherited && description.includes('\ninotify ')) ownWatches = fd;
    return inherited;
  } catch {
    // It was the listing's own.
    return false;
  }
}
