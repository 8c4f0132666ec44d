import { existsSync } from 'node:fs';
import { type Extension, type SlashCommand, UserError } from '@tongs/foundation';
import { loadSpelling } from '@tongs/foundation/settings';

const TERMINAL_COMMANDS = ['copy', 'exit', 'pause', 'quit'];
const SLASH = /^\/([\p{L}\p{N}_:.-]+)(?:\s+(.*))?$/su;

/** Of two commands with one name, the earlier extension's wins. */
export async function listSlashCommands(extensions: readonly Extension[]): Promise<SlashCommand[]> {
  const lists = await Promise.all(extensions.map((extension) => extension.slashCommands?.() ?? []));
  const byName = new Map(
    lists
      .flat()
      .sort((a, b) => Number(!!a.yields) - Number(!!b.yields))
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
  const meant = await meaningOf(name, args, extensions);
  if (meant instanceof UserError) throw meant;
  return meant && { command: meant, args };
}

/** How a line that arrives in mid-task is to be run. It waits for no command that is still on its way. */
export async function urgencyOf(text: string, extensions: readonly Extension[]): Promise<'now' | 'next' | 'steer'> {
  const [, name, args = ''] = SLASH.exec(text.trim()) ?? [];
  const meant = name ? await meaningOf(name, args, extensions) : undefined;
  if (!meant) return 'steer';
  if (!(meant instanceof UserError)) return meant.immediate ? 'now' : 'next';
  // An unknown one is refused at once, unless a server that is still starting may bring it.
  return extensions.some((extension) => extension.expectedTools?.().length) ? 'next' : 'now';
}

/** A command, the error for a name that was meant as one, or nothing for a message such as `/health returns 500`. */
async function meaningOf(
  name: string,
  args: string,
  extensions: readonly Extension[],
): Promise<SlashCommand | UserError | undefined> {
  const commands = await listSlashCommands(extensions);
  const command =
    commands.find((known) => known.name === name) ??
    commands.find((known) => known.name.toLowerCase() === name.toLowerCase()) ??
    commands.find((known) => known.aliases?.includes(name));
  if (command) return command.yields && !command.argumentHint && args ? undefined : command;
  if (existsSync(`/${name}`)) return undefined;

  const names = [...commands.map((known) => known.name), ...TERMINAL_COMMANDS];
  const nearest = (await loadSpelling()).nearestName(name, names);
  // Two letters are too many to mistype in a short word: `/auth` is no slip for `/quit`.
  const isSlip = commands.some(
    (known) => known.name === nearest && known.argumentHint && sharedLetters(name, known.name) >= name.length - 1,
  );
  const isSentence = /^[^-\s]\S*\s+\S/.test(args) && !/:|__/.test(name);
  if (isSentence && (!isSlip || args.endsWith('?'))) return undefined;
  const advice = nearest && nearest !== name ? `Did you mean /${nearest}? ` : '';
  return new UserError(`Unknown command /${name}. ${advice}/help lists the commands.`);
}

const sharedLetters = (a: string, b: string): number => [...a].filter((letter) => b.includes(letter)).length;
