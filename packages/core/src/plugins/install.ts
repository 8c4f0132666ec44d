import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { messageOf, type Plugin, UserError } from '@tongs/foundation';
import { listFolder } from '@tongs/foundation/files';
import { isInside } from '@tongs/foundation/paths';
import { tryGit } from '@tongs/foundation/processes';
import { isPlugin, readPlugin } from './plugin.ts';

const GIT_URL = /^(?:(?:https?|ssh|git|file):\/\/|\w[\w.-]*@[\w.-]+:)/;
const CLONE_MINUTES = 5;

export interface InstallPlace {
  /** Where installed plugins lie. */
  folder: string;
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** Copies a folder or clones `URL[#FOLDER]`. None of it runs, and a failure leaves what was installed as it was. */
export async function installPlugin(source: string, place: InstallPlace, replace: boolean): Promise<Plugin> {
  mkdirSync(place.folder, { recursive: true });
  const staging = mkdtempSync(join(place.folder, '.adding-'));
  try {
    const found = await obtain(source, staging, place);
    if (!isPlugin(found)) throw new UserError(notAPlugin(source, found));
    const { name, root } = readPlugin(found);
    if (isInside(realpathSync(staging), root))
      throw new UserError(`${source} holds tongs's own folder, so it cannot be copied there.`);
    const target = join(place.folder, name);
    if (existsSync(target) && !replace) {
      throw new UserError(`The plugin "${name}" is already installed. Pass --force to replace it.`);
    }
    const copy = join(staging, 'copy');
    cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.git' });
    if (existsSync(target)) renameSync(target, join(staging, 'replaced'));
    renameSync(copy, target);
    return readPlugin(target);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}

async function obtain(source: string, staging: string, { cwd, env }: InstallPlace): Promise<string> {
  const local = resolve(cwd, source);
  const isBareRepository = existsSync(join(local, 'HEAD')) && existsSync(join(local, 'objects'));
  if (!GIT_URL.test(source) && !isBareRepository) {
    if (existsSync(local)) return local;
    throw new UserError(`${source} is neither a folder nor a git URL.`);
  }
  const [url = '', subfolder = '.'] = source.split('#');
  const clone = join(staging, 'clone', basename(url, '.git'));
  const signal = AbortSignal.timeout(CLONE_MINUTES * 60_000);
  const args = ['clone', '--quiet', '--depth=1', '--', url, clone];
  const { code, stderr } = await tryGit(args, { cwd, env, signal, forUser: true }).catch((error) => ({
    code: 1,
    stderr: signal.aborted ? `It took over ${CLONE_MINUTES} minutes.` : messageOf(error),
  }));
  if (code !== 0) throw new UserError(`Cannot clone ${url}. ${stderr.trim()}`);
  const found = resolve(clone, subfolder);
  if (existsSync(found) && isInside(realpathSync(found), realpathSync(clone))) return found;
  throw new UserError(`${url} has no folder ${subfolder}.`);
}

/** A marketplace is a repository of several plugins. */
function notAPlugin(source: string, folder: string): string {
  const inner = ['.', 'plugins']
    .flatMap((parent) => listFolder(join(folder, parent)).map(({ name }) => join(parent, name)))
    .filter((path) => existsSync(join(folder, path, '.claude-plugin/plugin.json')))
    .map((path) => `\n  ${GIT_URL.test(source) ? `${source.split('#')[0]}#${path}` : join(source, path)}`);
  return inner.length
    ? `${source} holds plugins. Add one of them:${inner.join('')}`
    : `${source} is not a plugin. It needs .claude-plugin/plugin.json, or a skills, commands or agents folder.`;
}

/** By its name or, for one that no longer loads, its folder's. A linked plugin's own folder is left alone. */
export function removePlugin(name: string, folder: string): void {
  const nameOf = (entry: string): string | undefined => {
    try {
      return readPlugin(join(folder, entry)).name;
    } catch {
      return undefined;
    }
  };
  const entries = listFolder(folder).map((entry) => entry.name);
  const entry = entries.find((known) => known === name) ?? entries.find((known) => nameOf(known) === name);
  if (!entry) throw new UserError(`No plugin "${name}" is installed in ${folder}. \`tongs plugins\` lists them.`);
  rmSync(join(folder, entry), { recursive: true });
}
