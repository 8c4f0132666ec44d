import { existsSync } from 'node:fs';
import { type Extension, type SlashCommand, UserError } from '@tongs/foundation';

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
): Promise<{ command: SlashCommand; args: string } | undefined> {
  const [, name, args = ''] = text.trim().match(/^\/([\p{L}\p{N}_:.-]+)(?:\s+(.*))?$/su) ?? [];
  if (!name) return undefined;
  await Promise.all(extensions.map((extension) => extension.awaitSlashCommand?.(name)));
  const commands = await listSlashCommands(extensions);
  const command =
    commands.find((known) => known.name === name) ??
    commands.find((known) => known.name.toLowerCase() === name.toLowerCase()) ??
    commands.find((known) => known.aliases?.includes(name));
  if (command) return { command, args };
  if (existsSync(`/${name}`)) return undefined;
  throw new UserError(`Unknown command /${name}. /help lists the commands.`);
}
