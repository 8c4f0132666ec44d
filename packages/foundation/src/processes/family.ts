import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { isWatched, MARK, pruneGroups, sendSignal, startReaper, watchGroup } from './reaper.ts';

const TERM_GRACE_MS = 500;
const KILL_GRACE_MS = 2000;
const POLL_MS = 10;

let count = 0;

/** A child and its descendants: those in its process group, and those that left it but carry its mark. */
export class ProcessFamily {
  /** Goes into the environment of the first process. */
  readonly mark = { [MARK]: `${++count}.` };
  #leader: number | undefined;

  constructor() {
    startReaper();
  }

  /** The first process, which must lead a process group. */
  setLeader(pid: number): void {
    this.#leader = pid;
    watchGroup(pid);
  }

  leaderExited(): void {
    // The next request need not wait for this.
    setImmediate(pruneGroups).unref();
  }

  /** Cheap enough to ask after every command, since it looks only at processes younger than the leader. */
  size(): number {
    if (process.platform !== 'linux') return this.#group() === undefined ? 0 : this.#members().length;
    const leader = this.#leader ?? 0;
    const newest = Number(readProc('loadavg').split(' ').at(-1));
    // No process at all has been started since, which is usual after a simple command.
    if (newest === leader && !existsSync(`/proc/${leader}`)) return 0;
    return this.#members(newest >= leader ? leader : 0).length;
  }

  async end(): Promise<void> {
    const started = performance.now();
    let members = this.#members();
    for (const pid of members) sendSignal(pid, 'SIGTERM');
    while (members.length && performance.now() - started < KILL_GRACE_MS) {
      await sleep(POLL_MS);
      members = this.#members();
      if (performance.now() - started > TERM_GRACE_MS) for (const pid of members) sendSignal(pid, 'SIGKILL');
    }
  }

  #group(): number | undefined {
    pruneGroups();
    return this.#leader !== undefined && isWatched(this.#leader) ? this.#leader : undefined;
  }

  #members(lowestPid = 0): number[] {
    const group = this.#group();
    const mark = `${MARK}=${this.mark[MARK]}`;
    return process.platform === 'linux' ? membersInProc(group, mark, lowestPid) : membersInPs(group, mark);
  }
}

function membersInProc(group: number | undefined, mark: string, lowestPid: number): number[] {
  const inGroup = (pid: number): boolean => {
    const stat = readProc(`${pid}/stat`);
    const [state, , itsGroup] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return state !== 'Z' && Number(itsGroup) === group;
  };
  return readdirSync('/proc')
    .map(Number)
    .filter((pid) => pid >= lowestPid)
    .filter((pid) => (group !== undefined && inGroup(pid)) || readProc(`${pid}/environ`).includes(mark));
}

function membersInPs(group: number | undefined, mark: string): number[] {
  return execFileSync('/bin/ps', ['-axEww', '-o', 'pid=,pgid=,command='], { encoding: 'latin1', maxBuffer: 2 ** 28 })
    .split('\n')
    .flatMap((line) => {
      const [pid, itsGroup] = line.trim().split(/\s+/, 2).map(Number);
      return pid && (itsGroup === group || line.includes(mark)) ? pid : [];
    });
}

function readProc(file: string): string {
  try {
    return readFileSync(`/proc/${file}`, 'utf8');
  } catch {
    // The process has just ended, or is another user's.
    return '';
  }
}
