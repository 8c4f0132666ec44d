// The list under the draft: commands after a leading `/`, files after an `@`.
import type { Choice } from '@tongs/foundation';
import { oneLine } from '../../terminal/inert.ts';
import { type Draft, replace } from '../editor/draft.ts';
import { answersCommand, type State } from './state.ts';
import { allCommands } from './submit.ts';

export interface Menu {
  kind: 'command' | 'file';
  /** Where the word that a choice replaces starts. */
  start: number;
  choices: Choice[];
  index: number;
}

export const mentionAt = ({ text, cursor }: Draft): string | undefined =>
  text.slice(0, cursor).match(/(?:^|\s)@([^\s"]*)$/)?.[1];

export function menuOf(state: State): Menu | undefined {
  const { draft, menu, completions } = state;
  if (menu.closed || state.search || answersCommand(state)) return undefined;
  const open = (kind: Menu['kind'], start: number, choices: Choice[]): Menu | undefined =>
    choices.length ? { kind, start, choices, index: Math.min(menu.index, choices.length - 1) } : undefined;

  const mention = mentionAt(draft);
  if (mention !== undefined) {
    const choices = completions.choices.map((choice) => ({ ...choice, value: mentionOf(choice.value) }));
    return open('file', draft.cursor - mention.length - 1, choices);
  }
  const typed = draft.text.match(/^\/([^\s/]*)$/)?.[1]?.toLowerCase();
  if (typed === undefined || draft.cursor < draft.text.length) return undefined;
  const place = (name: string): number => name.toLowerCase().indexOf(typed);
  const choices = allCommands(state)
    .filter(({ name }) => place(name) >= 0)
    .sort((a, b) => Math.sign(place(a.name)) - Math.sign(place(b.name)))
    .map(({ name, description, argumentHint }) => ({
      value: `/${name}`,
      label: `/${name}`,
      detail: argumentHint ? `${description}  ${argumentHint}` : description,
    }));
  return open('command', 0, choices);
}

const mentionOf = (path: string): string => (/\s/.test(path) ? `@"${path}"` : `@${path}`);

/** Puts the selected choice into the draft. A folder stays open for the next part of its path. */
export function accept(draft: Draft, { start, choices, index }: Menu): Draft {
  const value = oneLine(choices[index]?.value ?? '');
  return replace(draft, start, draft.cursor, value.endsWith('/') ? value : `${value} `);
}

/** What a command that has been typed in full takes after its name. */
export function argumentHint(state: State): string | undefined {
  const name = state.draft.text.match(/^\/(\S+) $/)?.[1];
  return name && state.commands.find((command) => command.name === name)?.argumentHint;
}
