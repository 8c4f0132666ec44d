import { runProgram } from '@tongs/foundation/processes';

const HELPER_TIMEOUT_MS = 30_000;

/** Runs a short helper to its end and returns its output. It rejects with what the helper said if it fails. */
export async function outputOf([program = '', ...args]: string[], env: NodeJS.ProcessEnv): Promise<string> {
  const signal = AbortSignal.timeout(HELPER_TIMEOUT_MS);
  const { code, stdout, stderr } = await runProgram(program, args, { cwd: '/', env, signal });
  if (code !== 0) throw new Error(stderr.trim() || `${program} failed`);
  return stdout;
}
