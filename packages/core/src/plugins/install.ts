import { cpSync, existsSync, mkdirSync, mkdtempSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { type Plugin, UserError } from '@tongs/foundation';
import { listFolder } from '@tongs/foundation/files';
import { isInside } from '@tongs/foundation/paths';
import { GIT_URL } from './fetch.ts';
import { fromMarketplace, locateFolder, locateMarketplace } from './marketplace.ts';
import { type Limits, mayComeFrom, noteOrigin } from './origin.ts';
import { isPlugin, MANIFEST, readPlugin } from './plugin.ts';

/** Not `git@host:path`. */
const IN_MARKETPLACE = /^(\w[\w.-]*)@(?![\w.-]+:(?!\/\/))(.+)$/;

export interface InstallPlace {
  /** Where installed plugins lie. */
  folder: string;
  cwd: string;
  userHome: string;
  env: NodeJS.ProcessEnv;
  limits: Limits;
}

/** Takes a folder, `URL[#FOLDER]` or `NAME@MARKETPLACE`. None of it runs, and a failure leaves what was installed as it was. */
export async function installPlugin(source: string, place: InstallPlace, replace: boolean): Promise<Plugin> {
  mkdirSync(place.folder, { recursive: true });
  const staging = mkdtempSync(join(place.folder, '.adding-'));
  try {
    const [, listed, marketplace] = (!existsSync(resolve(place.cwd, source)) && IN_MARKETPLACE.exec(source)) || [];
    const fetching = { ...place, staging };
    const { origin, fetch } = marketplace ? locateMarketplace(marketplace, fetching) : locateFolder(source, fetching);
    if (!mayComeFrom(origin, place.limits))
      throw new UserError(`The managed settings do not allow plugins from ${marketplace ?? source}.`);
    const top = await fetch();
    const { folder: found, entry } =
      listed && marketplace
        ? await fromMarketplace(listed, marketplace, top, fetching)
        : { folder: top, entry: undefined };
    if (!entry && !isPlugin(found)) throw new UserError(notAPlugin(source, found));
    const root = realpathSync(found);
    if (isInside(realpathSync(staging), root))
      throw new UserError(`${source} holds tongs's own folder, so it cannot be copied there.`);
    const given = entry ? undefined : readPlugin(found).name;
    const copy = join(staging, 'copy');
    cpSync(root, copy, { recursive: true, verbatimSymlinks: true, filter: (path) => basename(path) !== '.git' });
    if (entry && !existsSync(join(copy, MANIFEST))) {
      // The copy may hold a link by that name, which must not be written through.
      rmSync(dirname(join(copy, MANIFEST)), { recursive: true, force: true });
      mkdirSync(dirname(join(copy, MANIFEST)));
      writeFileSync(join(copy, MANIFEST), JSON.stringify(entry, null, 2));
    }
    noteOrigin(copy, origin);
    const name = given ?? readPlugin(copy).name;
    const target = join(place.folder, name);
    if (existsSync(target) && !replace) {
      throw new UserError(`The plugin "${name}" is already installed. Pass --force to replace it.`);
    }
    if (existsSync(target)) renameSync(target, join(staging, 'replaced'));
    renameSync(copy, target);
    return readPlugin(target);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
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
