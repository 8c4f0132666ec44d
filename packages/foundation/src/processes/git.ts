import { execFileSync } from 'node:child_process';
import { UserError } from '../contracts/errors.ts';
import { findProgram, type ProgramOptions, type ProgramResult, runForBytes } from './run.ts';

/** A repository's files can name a monitor to run, or pose as a bare repository whose settings do. */
const ALWAYS = ['-c', 'core.fsmonitor=false', '-c', 'safe.bareRepository=explicit'];
const INERT = ['-c', 'core.hooksPath=/dev/null', '--no-optional-locks'];

export interface GitCall extends ProgramOptions {
  /**
   * The user asked for this, so their hooks run and their `GIT_` variables count. Otherwise no hook runs,
   * and nothing that was inherited can point git at another index or repository.
   */
  forUser?: boolean;
  /** Set in either case, such as `GIT_INDEX_FILE`. */
  variables?: NodeJS.ProcessEnv;
}

/** The one way in which tongs itself runs git. */
export function tryGit(args: string[], { forUser, variables, ...call }: GitCall): Promise<ProgramResult<Buffer>> {
  const program = findProgram('git', call.env);
  if (!program) return Promise.reject(new UserError('git is not installed, or not on the PATH.'));
  const kept = Object.entries(call.env).filter(([name]) => forUser || !/^GIT_(?!CONFIG_)/.test(name));
  const env = { ...Object.fromEntries(kept), GIT_TERMINAL_PROMPT: '0', ...variables };
  // A hook may leave a child behind that holds the output open.
  return runForBytes(program, [...ALWAYS, ...(forUser ? [] : INERT), ...args], { ...call, env }, !forUser);
}

/** Resolves to git's output, and rejects with its words if it fails. */
export async function git(args: string[], call: GitCall): Promise<Buffer> {
  const { code, stdout, stderr } = await tryGit(args, call);
  if (code !== 0) throw new UserError(`git failed: ${(stderr || stdout.toString()).trim()}`);
  return stdout;
}

/** For a quick question to local objects, where the caller cannot wait. Throws if git fails. */
export function gitNow(args: string[], { cwd, env }: Pick<GitCall, 'cwd' | 'env'>): string {
  const local = { HOME: env.HOME, GIT_ALLOW_PROTOCOL: 'none' };
  const options = { cwd, env: local, encoding: 'utf8', stdio: 'pipe', timeout: 2000 } as const;
  return execFileSync(findProgram('git', env) ?? '', [...ALWAYS, ...INERT, ...args], options);
}

/** The records of an output that `-z` has separated. */
export const recordsOf = (output: Buffer): string[] => output.toString().split('\0').slice(0, -1);

/** The path in a record of `ls-files --stage`. */
export const pathOfEntry = (record: string): string => record.slice(record.indexOf('\t') + 1);

/** Of two listings by `ls-files --stage`, all the records of the paths in which they differ. */
export function differingEntries(before: string[], after: string[]): [string[], string[]] {
  const paths = new Set<string>();
  // Both are sorted by their bytes, so they must be Latin-1.
  for (let [i, j] = [0, 0]; i < before.length || j < after.length; ) {
    const [old, now] = [before[i], after[j]];
    if (old === now) [i, j] = [i + 1, j + 1];
    else if (now === undefined || (old !== undefined && pathOfEntry(old) < pathOfEntry(now)))
      paths.add(pathOfEntry(before[i++] ?? ''));
    else paths.add(pathOfEntry(after[j++] ?? ''));
  }
  const differing = (records: string[]): string[] => records.filter((record) => paths.has(pathOfEntry(record)));
  return [differing(before), differing(after)];
}

export interface GitSetting {
  scope: string;
  /** Where it is set; a relative path starts at the top of the working tree. */
  file: string;
  key: string;
  /** Absent if the key stands alone, which means true. */
  value?: string;
}

/** Every setting that applies in a folder, the weakest first. None, if git is missing or cannot read them. */
export async function gitSettings(call: ProgramOptions): Promise<GitSetting[]> {
  const listing = await git(['config', '--list', '-z', '--show-scope', '--show-origin'], {
    ...call,
    forUser: true,
  }).catch(() => '');
  return [...listing.toString().matchAll(/([^\0]*)\0[^:]*:([^\0]*)\0([^\0\n]*)(?:\n([^\0]*))?\0/g)].map(
    ([, scope = '', file = '', key = '', value]) => ({ scope, file, key, value }),
  );
}
