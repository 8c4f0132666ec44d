import { existsSync, mkdtempSync, realpathSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { messageOf, UserError } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { tryGit } from '@tongs/foundation/processes';

export const GIT_URL = /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/;
const CLONE_MINUTES = 5;

export interface Fetching {
  /** Where clones go. */
  staging: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The folder that `source` is, or a clone of `URL[#FOLDER]`. */
export async function obtain(source: string, fetching: Fetching): Promise<string> {
  const local = resolve(fetching.cwd, source);
  const isBareRepository = existsSync(join(local, 'HEAD')) && existsSync(join(local, 'objects'));
  if (!GIT_URL.test(source) && !isBareRepository) {
    if (existsSync(local)) return local;
    throw new UserError(`${source} is neither a folder nor a git URL.`);
  }
  const [url = '', path] = source.split('#');
  return clone({ url, path }, fetching);
}

export async function clone(
  { url, path = '.', ref }: { url: string; path?: string; ref?: string },
  { staging, cwd, env }: Fetching,
): Promise<string> {
  const folder = join(mkdtempSync(join(staging, 'clone-')), basename(url, '.git'));
  const signal = AbortSignal.timeout(CLONE_MINUTES * 60_000);
  const steps = [['clone', '--quiet', '--depth=1', '--', url, folder]];
  if (ref)
    steps.push(
      ['-C', folder, 'fetch', '--quiet', '--depth=1', '--', 'origin', ref],
      ['-C', folder, 'checkout', '--quiet', 'FETCH_HEAD'],
    );
  for (const args of steps) {
    const { code, stderr } = await tryGit(args, { cwd, env, signal, forUser: true }).catch((error) => ({
      code: 1,
      stderr: signal.aborted ? `It took over ${CLONE_MINUTES} minutes.` : messageOf(error),
    }));
    if (code !== 0) throw new UserError(`Cannot clone ${url}. ${stderr.trim()}`);
  }
  return folderIn(folder, path, url);
}

/** `name` stands for `top` in the error. */
export function folderIn(top: string, path: string, name: string): string {
  const found = resolve(top, path);
  if (existsSync(found) && isInside(realpathSync(found), realpathSync(top))) return found;
  throw new UserError(`${name} has no folder ${path}.`);
}
