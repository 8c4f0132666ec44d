import { ModelError, messageOf } from '@tongs/foundation';
import { installedPath } from '@tongs/foundation/files';
import { runProgram } from '@tongs/foundation/processes';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import type { Credentials } from './cloud.ts';

const LIMIT_SECONDS = 60;

/** Runs the cloud's usual credential chain. */
export async function findCredentials(
  provider: string,
  cure: string,
  options: { cwd: string; env: NodeJS.ProcessEnv; signal: AbortSignal },
): Promise<Credentials> {
  const limit = AbortSignal.timeout(LIMIT_SECONDS * 1000);
  const signal = AbortSignal.any([options.signal, limit]);
  try {
    const chain = installedPath(`dist/credentials/${provider}.cjs`);
    const { stdout, stderr, code } = await runProgram(process.execPath, [chain], { ...options, signal });
    if (code !== 0) throw new Error(stderr.trim().slice(-200));
    const { failure, ...credentials } = JSON.parse(stdout.slice(stdout.lastIndexOf('\n')));
    if (failure) throw new Error(failure);
    return credentials;
  } catch (error) {
    const cause = limit.aborted
      ? `nothing came in ${LIMIT_SECONDS} s`
      : truncated(collapseSpace(messageOf(error)), 400);
    throw new ModelError('auth', `There are no credentials for ${provider} (${cause.replace(/\.$/, '')}). ${cure}.`);
  }
}
