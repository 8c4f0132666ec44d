import { existsSync } from 'node:fs';
import { type Extension, type SlashCommand, UserError } from '@tongs/foundation';

const SLASH = /^\/([\p{L}\p{N}_:.-]+)(?:\s+(.*))?$/su;

/** Of two commands with one name, the earlier extension's wins. */
export async function listSlashCommands(extensions: readonly Extension[]): Promise<SlashCommand[]> {
  const lists = await Promise.all(extensions.map((extension) => extension.slashCommands?.() ?? []));
  const byName = new Map(
    lists
      .flat()
      .reverse()
      .map((command) => [command.name, command]),
  );
  return [...byName.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** Returns nothing for ordinary text, which includes text that starts with a path. */
export async function parseSlashCommand(
  text: string,
  extensions: readonly Extension[],
  signal: AbortSignal,
): Promise<{ command: SlashCommand; args: string } | undefined> {
  const [, name, args = ''] = SLASH.exec(text.trim()) ?? [];
  if (!name) return undefined;
  await Promise.all(extensions.map((extension) => extension.awaitSlashCommand?.(name, signal)));
  const command = await findCommand(name, extensions);
  if (command) return { command, args };
  if (existsSync(`/${name}`)) return undefined;
  throw new UserError(`Unknown command /${name}. /help lists the commands.`);
}

/** How a line that arrives in mid-task is to be run. It waits for no command that is still on its way. */
export async function urgencyOf(text: string, extensions: readonly Extension[]): Promise<'now' | 'next' | 'steer'> {
  const [, name] = SLASH.exec(text.trim()) ?? [];
  if (!name) return 'steer';
  const command = await findCommand(name, extensions);
  if (command) return command.immediate ? 'now' : 'next';
  if (existsSync(`/${name}`)) return 'steer';
  // An unknown one is refused at once, unless a server that is still starting may bring it.
  return extensions.some((extension) => extension.expectedTools?.().length) ? 'next' : 'now';
}

async function findCommand(name: string, extensions: readonly Extension[]): Promise<SlashCommand | undefined> {
  const commands = await listSlashCommands(extensions);
  return (
    commands.find((known) => known.name === name) ??
    commands.find((known) => known.name.toLowerCase() === name.toLowerCase()) ??
    commands.find((known) => known.aliases?.includes(name))
  );
}
