import { ModelError } from '@tongs/foundation';
import { runProgram } from '@tongs/foundation/processes';

const LIMIT_SECONDS = 60;

export async function keyFromCommand(
  provider: string,
  command: string,
  setting: string,
  options: { cwd: string; env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<string> {
  const failure = (what: string): ModelError =>
    new ModelError('auth', `The key command for ${provider} ${what}. Check ${setting}.`);
  const limit = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  const signal = AbortSignal.any([options.signal, limit]);
  const { code, stdout, stderr } = await runProgram('/bin/sh', ['-c', command], { ...options, signal }).catch(
    (error) => {
      throw limit.aborted ? failure(`took more than ${LIMIT_SECONDS} s`) : error;
    },
  );
  if (code !== 0) throw failure(`exited with ${code}${stderr.trim() && `: ${stderr.trim().slice(-200)}`}`);
  // Password managers print notes after the first line.
  const [key] = stdout.trim().split(/\s*\n/);
  if (!key) throw failure('printed nothing');
  return key;
}
