import { spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { randomHex } from '../random/index.ts';

const MARK_PREFIX = 'TONGS_OWNER_';

/** Every descendant inherits this variable. Its name is unique, so a tongs inside a tongs carries both. */
export const MARK = MARK_PREFIX + randomHex(12);

/** How many other tongs a process with this environment descends from. */
export const nestingOf = (env: NodeJS.ProcessEnv): number =>
  Object.keys(env).filter((name) => name.startsWith(MARK_PREFIX)).length;

// Each line of input lists the live process groups. The input ends when tongs does, also by SIGKILL.
const SCRIPT = `
trap '' HUP INT TERM
while read -r line; do groups=$line; done
marked() {
  if [ -d /proc/self ]; then grep -lsF "$1=" /proc/[0-9]*/environ | cut -d/ -f3
  else ps -axEww -o pid=,command= | grep " $1[=]" | awk '{ print $1 }'; fi
}
for signal in TERM KILL KILL KILL; do
  targets="$groups $(marked "$1")"
  [ "$targets" = ' ' ] && break
  kill -s $signal -- $targets
  [ $signal = TERM ] && sleep 0.2
done`;

const groups = new Set<number>();
let reaper: Socket | undefined;

/** One idle `sh` of about a megabyte. It does the only thing that a killed process cannot do for itself. */
export function startReaper(): void {
  if (reaper) return;
  const child = spawn('/bin/sh', ['-c', SCRIPT, 'tongs-reaper', MARK], {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const forget = (): void => {
    reaper = undefined;
  };
  child.on('error', forget).on('exit', forget).unref();
  reaper = (child.stdin as Socket).on('error', () => {}).unref();
}

export function watchGroup(leader: number): void {
  groups.add(leader);
  tellReaper();
}

/** Forgets the groups that are empty, whose numbers the system may give to strangers. */
export function pruneGroups(): void {
  const before = groups.size;
  for (const leader of groups) if (!sendSignal(-leader, 0)) groups.delete(leader);
  if (groups.size < before) tellReaper();
}

export const isWatched = (leader: number): boolean => groups.has(leader);

function tellReaper(): void {
  reaper?.write(`${[...groups].map((leader) => -leader).join(' ')}\n`);
}

/** Returns whether there was anyone to receive it. */
export function sendSignal(target: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(target, signal);
  } catch {
    return false;
  }
}

/** The environment for a process that outlives every tongs above it. */
export const withoutOwners = (env: NodeJS.ProcessEnv): NodeJS.ProcessEnv =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !name.startsWith(MARK_PREFIX)));
