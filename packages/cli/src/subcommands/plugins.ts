import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findPlugins } from '@tongs/agent';
import { pluginInstaller } from '@tongs/core/plugins';
import type { Plugin } from '@tongs/foundation';
import { childEnvironment } from '@tongs/foundation/secrets';
import type { Command } from 'commander';
import { print } from '../terminal/print.ts';
import { asListing, printListing, withExamples } from './listing.ts';
import { inWorkspace } from './workspace.ts';

export function define(command: Command): void {
  asListing(command, [
    'tongs plugins --json',
    'tongs plugins add ../my-plugin',
    'tongs plugins remove my-plugin',
  ]).action(() => list(command));
  const listing = command.command('list').description('list the plugins that would load');
  asListing(listing, ['tongs plugins list --plugin-dir ../my-plugin']).action(() => list(listing));

  const add = command
    .command('add')
    .description('install a plugin for all projects')
    .argument('<source>', 'a folder, a git URL with an optional #FOLDER inside it, or NAME@MARKETPLACE')
    .option('--force', 'replace an installed plugin of the same name');
  withExamples(add, [
    'tongs plugins add ../my-plugin',
    'tongs plugins add https://example.com/team/plugins.git#plugins/review',
    'tongs plugins add review@https://example.com/team/plugins.git',
  ]).action((source: string, { force = false }) =>
    inWorkspace(add, async ({ home, userHome, cwd, env, settings }) => {
      const { installPlugin } = await pluginInstaller();
      const place = {
        folder: join(home, 'plugins'),
        cwd,
        userHome,
        env: childEnvironment(env, settings),
        limits: settings,
      };
      const plugin = await installPlugin(source, place, force);
      print(`Installed ${plugin.name} in ${plugin.root}. It brings: ${partsOf(plugin).join(', ') || 'nothing yet'}.`);
    }),
  );

  const remove = command.command('remove').description('delete an installed plugin').argument('<name>');
  withExamples(remove, ['tongs plugins remove my-plugin']).action((name: string) =>
    inWorkspace(remove, async ({ home }) => {
      (await pluginInstaller()).removePlugin(name, join(home, 'plugins'));
      print(`Removed ${name}.`);
    }),
  );
}

function list(command: Command): Promise<void> {
  return inWorkspace(command, async (workspace, options) => {
    const rows = (await findPlugins(workspace, options)).map((plugin) => {
      const { name, version, description, root } = plugin;
      return { name, version, description, path: root, parts: partsOf(plugin) };
    });
    printListing(
      command,
      rows,
      {
        NAME: (row) => row.name,
        VERSION: (row) => row.version ?? '',
        BRINGS: (row) => row.parts.join(', '),
        PATH: (row) => row.path,
      },
      'No plugins. Install one with `tongs plugins add PATH|GIT-URL`.',
    );
  });
}

function partsOf({ root, skills, commands, agents, hooks, module }: Plugin): string[] {
  const parts = {
    skills: skills.length,
    commands: commands.length,
    agents: agents.length,
    hooks: hooks.length,
    'MCP servers': existsSync(join(root, '.mcp.json')),
    programs: existsSync(join(root, 'bin')),
    'a JavaScript module': module,
  };
  return Object.entries(parts).flatMap(([part, present]) => (present ? part : []));
}
