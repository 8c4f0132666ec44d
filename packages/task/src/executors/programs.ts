import { delimiter, isAbsolute, join } from 'node:path';
import { isProgram } from '@tongs/foundation/paths';
import { runProgram } from '@tongs/foundation/processes';

const HELPER_TIMEOUT_MS = 30_000;

/** Relative entries of `PATH` are skipped: they would let a project supply the program. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(isAbsolute), '/usr/bin', '/bin'];
  return (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))).find(isProgram);
}

/** Runs a short helper to its end and returns its output. It rejects with what the helper said if it fails. */
export async function outputOf([program = '', ...args]: string[], env: NodeJS.ProcessEnv): Promise<string> {
  const signal = AbortSignal.timeout(HELPER_TIMEOUT_MS);
  const { code, stdout, stderr } = await runProgram(program, args, { cwd: '/', env, signal });
  if (code !== 0) throw new Error(stderr.trim() || `${program} failed`);
  return stdout;
}
