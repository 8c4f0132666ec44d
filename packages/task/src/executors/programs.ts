import { once } from 'node:events';
import { accessSync, constants } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { spawnOwned } from '@tongs/foundation/processes';

/** Relative entries of `PATH` are skipped: they would let a project supply the program. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(isAbsolute), '/usr/bin', '/bin'];
  return (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Runs a short helper to its end and returns its output. It rejects with what the helper said if it fails. */
export async function runProgram(
  [program = '', ...args]: string[],
  env: NodeJS.ProcessEnv,
  timeout = 20_000,
): Promise<string> {
  const stdio = ['ignore', 'pipe', 'pipe'] as const;
  const child = spawnOwned(program, args, { cwd: '/', env, stdio: [...stdio], timeout, killSignal: 'SIGKILL' });
  const [[code], output, errors] = await Promise.all([
    once(child, 'close'),
    child.stdout?.setEncoding('utf8').toArray(),
    child.stderr?.setEncoding('utf8').toArray(),
  ]);
  if (code !== 0) throw new Error(errors?.join('').trim() || `${program} failed`);
  return output?.join('') ?? '';
}
