import { readFileSync } from 'node:fs';
import { codeOf } from '../contracts/errors.ts';

/** Of the fields in /proc/PID/stat that follow the program's name. */
const START_TIME_FIELD = 19;

export function isAlive(pid: number | null): boolean {
  try {
    return pid !== null && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

/** Names a process as the owner of a row. Ids are reused, in a container on every start, so its start time is part of it. */
export function ownerName(pid = process.pid): string {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return `${pid} ${fields[0] === 'Z' ? 'ended' : fields[START_TIME_FIELD]}`;
  } catch {
    // Only Linux tells it without starting a program.
    return String(pid);
  }
}

export function ownerLives(owner: string | null): boolean {
  if (!owner) return false;
  const pid = Number.parseInt(owner, 10);
  return isAlive(pid) && ownerName(pid) === owner;
}
