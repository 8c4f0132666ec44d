import type { Command } from 'commander';

export interface Word {
  text: string;
  description: string;
}

export interface Flag extends Word {
  /** Present if a value must follow: its choices, or none where any file or text will do. */
  values?: string[];
}

/** A command, and what may be typed after it. */
export interface Place {
  /** Such as `tongs mcp add`. */
  path: string;
  words: Word[];
  flags: Flag[];
}

/** Every command of the tree. Each also takes the flags of those above it. */
export function placesOf(command: Command, path = command.name(), inherited: Flag[] = []): Place[] {
  const own = command
    .createHelp()
    .visibleOptions(command)
    .flatMap(({ short, long, description, required, argChoices = [] }) =>
      [short, long].flatMap((text) => (text ? { text, description, values: required ? argChoices : undefined } : [])),
    );
  const flags = [...own, ...inherited.filter(({ text }) => !own.some((flag) => flag.text === text))];
  const words = [
    ...command.commands.map((child) => ({ text: child.name(), description: child.description() })),
    ...(command.registeredArguments[0]?.argChoices ?? []).map((text) => ({ text, description: '' })),
  ];
  return [
    { path, words, flags },
    ...command.commands.flatMap((child) => placesOf(child, `${path} ${child.name()}`, flags)),
  ];
}
