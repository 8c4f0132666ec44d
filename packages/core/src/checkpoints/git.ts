import { once } from 'node:events';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { codeOf, UserError } from '@tongs/foundation';
import { spawnOwned } from '@tongs/foundation/processes';

export interface GitCall {
  cwd: string;
  env: NodeJS.ProcessEnv;
  input?: Iterable<string | Buffer>;
  /** The exit codes that are no failure. */
  accept?: number[];
  signal?: AbortSignal;
}

/** Runs git free of the variables that would point it at the user's index or objects, and of their programs. */
export async function git(args: string[], { cwd, env, input = [], accept = [0], signal }: GitCall): Promise<Buffer> {
  const clean = Object.entries(env).filter(([name]) => !name.startsWith('GIT_') || name.startsWith('GIT_CONFIG_'));
  const child = spawnOwned('git', ['-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null', ...args], {
    cwd,
    env: { ...Object.fromEntries(clean), GIT_OPTIONAL_LOCKS: '0' },
    signal,
    stdio: 'pipe',
  });
  const output: Buffer[] = [];
  const problems: Buffer[] = [];
  child.stdout.on('data', (chunk) => output.push(chunk));
  child.stderr.on('data', (chunk) => problems.push(chunk));
  // Git's own words say more than the broken pipe that its exit causes.
  const fed = pipeline(Readable.from(input, { objectMode: false }), child.stdin).catch((error) => error);
  const [code] = await once(child, 'close').catch((error) => {
    throw codeOf(error) === 'ENOENT' ? new UserError('Checkpoints need git, which is not on the PATH.') : error;
  });
  if (!accept.includes(code)) throw new UserError(`git failed: ${Buffer.concat(problems).toString().trim()}`);
  const feedError = await fed;
  if (feedError) throw feedError;
  return Buffer.concat(output);
}
