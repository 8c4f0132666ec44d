import type { HookContext, SlashCommand, SlashResult } from '@tongs/foundation';
import type { Feature, Host } from '../../host/host.ts';
import { listSlashCommands, parseSlashCommand } from '../../session/slash.ts';
import { BranchWatcher } from './branch.ts';
import { modeMemory } from './mode-memory.ts';

export const interaction: Feature = (host) => {
  const { main, workspace, text } = host;
  const load = () => import('./tools.ts');
  const overview = () => import('./overview.ts');
  const branch = new BranchWatcher(workspace.cwd, (name) => main.emit({ type: 'status', status: { branch: name } }));
  const refresh = (): undefined => branch.refresh();
  main.emit({ type: 'status', status: { theme: workspace.settings.theme ?? 'auto', keys: workspace.settings.keys } });
  return {
    // Without a person, there is no status line to keep current.
    hooks: [
      ...(main.attended ? [{ name: 'branch', onOpen: refresh, beforeAgent: refresh, afterAgent: refresh }] : []),
      modeMemory(main),
    ],
    deferredTools: () => [
      { name: 'ask_user', load: async () => (await load()).askUserTool(text) },
      { name: 'present_plan', load: async () => (await load()).presentPlanTool(text, (mode) => main.setMode(mode)) },
    ],
    slashCommands: () => [
      {
        name: 'settings',
        aliases: ['config'],
        description: 'Change and save the model, permission mode, theme and budgets',
        argumentHint: '[key [value]]',
        run: (args, context) => settings(host, args, context),
      },
      {
        name: 'status',
        description: 'Show the version, folder, model, mode and sandbox',
        immediate: true,
        yields: true,
        run: async () => (await overview()).statusCommand(host),
      },
      {
        name: 'skills',
        description: 'List the skills',
        immediate: true,
        yields: true,
        run: async () => (await overview()).skillsCommand(host),
      },
      {
        name: 'add-dir',
        description: 'Count another folder as part of the project, until tongs ends',
        argumentHint: '<folder>',
        immediate: true,
        yields: true,
        run: async (folder) => (await import('./add-dir.ts')).addDirCommand(folder, host),
      },
      synonym('new', 'clear', host),
      { ...synonym('usage', 'cost', host), immediate: true },
      // The terminal has a /help of its own, which adds the keys.
      { name: 'help', description: 'List the commands', immediate: true, run: () => help(host) },
    ],
    close: () => branch.close(),
  };
};

const synonym = (name: string, other: string, { extensions }: Host): SlashCommand => ({
  name,
  description: `The same as /${other}`,
  yields: true,
  run: async (_, context) =>
    (await parseSlashCommand(`/${other}`, extensions, context.signal))?.command.run('', context),
});

async function help({ extensions }: Host): Promise<SlashResult> {
  const lines = (await listSlashCommands(extensions)).map(
    ({ name, argumentHint, description }) => `- \`/${name}${argumentHint ? ` ${argumentHint}` : ''}\` ${description}`,
  );
  return { output: lines.join('\n') };
}

async function settings(
  { main, workspace, gateway, extensions }: Host,
  args: string,
  context: HookContext,
): Promise<SlashResult> {
  const { settingsCommand } = await import('./settings.ts');
  return settingsCommand(args, context, {
    workspace,
    resolveModel: (name) => gateway.resolve(name),
    async pickModel() {
      const before = main.model;
      await (await parseSlashCommand('/model', extensions, context.signal))?.command.run('', context);
      return main.model === before ? undefined : main.model.name;
    },
    setModel: (model) => main.setModel(model),
    setMode: (mode) => main.setMode(mode),
  });
}
