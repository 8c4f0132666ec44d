import { existsSync } from 'node:fs';
import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { type Extension, messageOf, type Plugin, UsageError } from '@tongs/foundation';
import { listFolder } from '@tongs/foundation/files';
import type { Workspace } from '@tongs/foundation/settings';
import type { Services } from '../../host/host.ts';
import type { AgentOptions } from '../../options.ts';

/** Those of `--plugin-dir`, then the user's, then a trusted project's. */
export async function findPlugins(
  { home, cwd, configFolders, trusted, sources, bare, settings, warn }: Workspace,
  { pluginDirs = [], agents = {}, mcpConfigs = [] }: AgentOptions,
): Promise<Plugin[]> {
  if (settings.disableSideloadFlags && [...pluginDirs, ...Object.keys(agents), ...mcpConfigs].length)
    throw new UsageError('The managed settings do not allow --plugin-dir, --agents or --mcp-config.');
  const inProject = trusted ? configFolders.toReversed().map((folder) => join(folder, '.tongs/plugins')) : [];
  const own = sources.includes('user') ? [join(home, 'plugins')] : [];
  const installed = (bare ? [] : [...own, ...inProject]).flatMap((parent) =>
    listFolder(parent)
      .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
      .map((entry) => join(parent, entry.name)),
  );
  if (!installed.length && !pluginDirs.length) return [];
  const given = pluginDirs.map((folder) => resolve(cwd, folder));
  const missing = given.find((folder) => !existsSync(folder));
  if (missing) throw new UsageError(`--plugin-dir: there is no folder ${missing}.`);
  const { mayComeFrom, originOf, readPlugins } = await import('@tongs/core/plugins');
  const refuse = (name: string): false => {
    warn(`The managed settings do not allow the plugin "${name}".`);
    return false;
  };
  const isLimited = settings.strictKnownMarketplaces || settings.blockedMarketplaces;
  // A project could claim any origin for its own.
  const origin = (folder: string) => (own.includes(dirname(folder)) ? originOf(folder) : { path: folder });
  const allowed = installed.filter(
    (folder) => !isLimited || mayComeFrom(origin(folder), settings) || refuse(basename(folder)),
  );
  const off = Object.entries(settings.enabledPlugins ?? {}).flatMap(([id, on]) => (on ? [] : id.split('@')[0]));
  return readPlugins([...given, ...allowed], warn).filter(({ name }) => !off.includes(name) || refuse(name));
}

/** Puts the plugins' programs on the PATH of commands, and returns what their JavaScript modules register. */
export async function pluginExtensions({ plugins, workspace, childEnv }: Services): Promise<Extension[]> {
  const extensions: Extension[] = [];
  for (const { name, root, module } of plugins) {
    // At the end, so that a plugin cannot replace a program that the permission rules know.
    const programs = join(root, 'bin');
    if (childEnv.PATH && existsSync(programs)) childEnv.PATH += delimiter + programs;
    if (!module) continue;
    try {
      const { loadPluginModule } = await (await import('@tongs/core/plugins')).pluginModules();
      extensions.push(await loadPluginModule(module, root));
    } catch (error) {
      workspace.warn(`The module of the plugin "${name}" was skipped. ${module}: ${messageOf(error)}`);
    }
  }
  return extensions;
}
