import type { HookContext, SlashResult } from '@tongs/foundation';
import type { Feature, Host } from '../../host/host.ts';
import { listSlashCommands, parseSlashCommand } from '../../session/slash.ts';
import { BranchWatcher } from './branch.ts';

export const interaction: Feature = (host) => {
  const { main, workspace, text } = host;
  const load = () => import('./tools.ts');
  const branch = new BranchWatcher(workspace.cwd, (name) => main.emit({ type: 'status', status: { branch: name } }));
  const refresh = (): undefined => branch.refresh();
  main.emit({ type: 'status', status: { theme: workspace.settings.theme ?? 'auto' } });
  return {
    // Without a person, there is no status line to keep current.
    hooks: main.attended ? [{ name: 'branch', onOpen: refresh, beforeAgent: refresh, afterAgent: refresh }] : [],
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
      // The terminal has a /help of its own, which adds the keys.
      { name: 'help', description: 'List the commands', immediate: true, run: () => help(host) },
    ],
    close: () => branch.close(),
  };
};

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
