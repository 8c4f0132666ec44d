// What `--setting-sources`, `--bare` and `--settings` do to the settings files.
import { basename, dirname } from 'node:path';
import { isRecord, readJsonArgument } from '../files/index.ts';
import type { SettingsLayer } from './layers.ts';
import type { Workspace } from './workspace.ts';

type Choice = Pick<Workspace, 'home' | 'tree' | 'cwd' | 'sources' | 'bare' | 'warn'>;

export async function chosenLayers(
  found: SettingsLayer[],
  given: string | undefined,
  { home, tree, cwd, sources, bare, warn }: Choice,
): Promise<SettingsLayer[]> {
  const chosen = found.flatMap((layer): SettingsLayer[] => {
    const { owner, path, settings } = layer;
    if (owner === 'managed') return [];
    if (sources.includes(basename(path) === 'settings.local.json' ? 'local' : owner))
      return [bare ? { ...layer, settings: { ...settings, hooks: undefined } } : layer];
    // The rest of tongs's own file stays, since it says how to reach a model.
    const { permissions: _, hooks: __, mcpServers: ___, env: ____, ...rest } = settings;
    return owner === 'user' && dirname(path) === home ? [{ ...layer, settings: rest }] : [];
  });
  if (given !== undefined) {
    const { data, text, path } = readJsonArgument('--settings', given, cwd);
    const file = { path: path ?? '--settings', text, claude: false, managed: false, warn };
    const settings = await (await import('./schema.ts')).settingsOfFile(withSandboxAsExecutor(data), file);
    chosen.push({ owner: 'user', path: file.path, folder: path ? undefined : tree.root, settings });
  }
  return [...chosen, ...found.filter(({ owner }) => owner === 'managed')];
}

/** The Agent SDK's option `sandbox` arrives here, and its callers rely on it in every mode. */
function withSandboxAsExecutor(data: unknown): unknown {
  if (!isRecord(data) || !isRecord(data.sandbox)) return data;
  const { enabled, failIfUnavailable: _, ...sandbox } = data.sandbox;
  return enabled === true ? { executor: 'sandbox', ...data, sandbox } : data;
}
