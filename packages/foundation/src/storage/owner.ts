import { readFileSync } from 'node:fs';
import { codeOf } from '../contracts/errors.ts';

/** Of the fields in /proc/PID/stat that follow the program's name. */
const START_TIME_FIELD = 19;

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

/** Whether the process that `ownerName` named still runs. */
export function ownerLives(owner: string | null): boolean {
  if (!owner) return false;
  const pid = Number.parseInt(owner, 10);
  try {
    process.kill(pid, 0);
  } catch (error) {
    if (codeOf(error) !== 'EPERM') return false;
  }
  return ownerName(pid) === owner;
}
