import { execFileSync, spawn } from 'node:child_process';
import { closeSync, constants, openSync, writeSync } from 'node:fs';
import type { Job } from '@tongs/foundation/jobs';
import { findProgram } from '@tongs/foundation/processes';
import { notification } from '../terminal/terminal.ts';

const SHOW_NOTIFICATION = ['on run a', 'display notification (item 1 of a) with title "tongs"', 'end run'];

export const newsOf = ({ id, title, state }: Pick<Job, 'id' | 'title' | 'state'>): string =>
  `Job ${id} ${{ waiting: 'needs you', done: 'is done' }[state as string] ?? `has ${state}`}: ${title}`;

/** The device of the terminal that this process reads from. */
export const ownTerminal = (): string | undefined =>
  process.stdin.isTTY
    ? execFileSync('/usr/bin/tty', { stdio: ['inherit', 'pipe', 'ignore'] })
        .toString()
        .trim()
    : undefined;

/** In the terminal that the job was started from, which also works over SSH. If that is closed, on the desktop. */
export function notify(job: Job, env: NodeJS.ProcessEnv): void {
  const text = newsOf(job);
  try {
    const device = openSync(
      String(job.options.terminal ?? ''),
      constants.O_WRONLY | constants.O_NOCTTY | constants.O_NONBLOCK,
    );
    try {
      writeSync(device, notification(`tongs: ${text}`));
    } finally {
      closeSync(device);
    }
  } catch {
    const [name, args] =
      process.platform === 'darwin'
        ? ['osascript', [...SHOW_NOTIFICATION.flatMap((line) => ['-e', line]), text]]
        : ['notify-send', ['tongs', text]];
    const program = findProgram(name, env);
    // It has to outlive the job, whose last act this may be.
    if (program) spawn(program, args, { env, stdio: 'ignore', detached: true }).on('error', () => {});
  }
}
