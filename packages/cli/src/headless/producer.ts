import { fstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { codeOf } from '@tongs/foundation';

/**
 * Whether stdin is another command's output, as in a shell's pipeline. A parent that merely left it open is no
 * producer, and would be waited for without end.
 */
export function hasProducer(): boolean {
  const input = fstatSync(0);
  // Only Linux says who holds a pipe. Elsewhere it is enough that shells make pipes, and Node sockets.
  if (process.platform !== 'linux') return input.isFIFO();
  const group = familyOf('self')?.group;
  const lineage = new Set<string>();
  for (let pid: string | undefined = `${process.pid}`; pid; pid = familyOf(pid)?.parent) lineage.add(pid);
  return readdirSync('/proc').some((pid) => {
    if (!/^\d+$/.test(pid) || lineage.has(pid)) return false;
    try {
      const output = statSync(`/proc/${pid}/fd/1`);
      return output.dev === input.dev && output.ino === input.ino;
    } catch (error) {
      // Of another user's command, such as one under sudo, only the pipeline can be seen.
      return codeOf(error) === 'EACCES' && input.isFIFO() && familyOf(pid)?.group === group;
    }
  });
}

function familyOf(pid: string): { parent?: string; group?: string } | undefined {
  try {
    const [, parent, group] = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/^.*\) /s, '')
      .split(' ');
    return { parent, group };
  } catch {
    return undefined;
  }
}
