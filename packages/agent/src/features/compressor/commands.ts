import { type Secrets, type SlashCommand, UserError } from '@tongs/foundation';
import type { Compressor } from './compressor.ts';
import { carriedOver, pinsOf, setPins } from './state.ts';

const MAX_PIN_CHARACTERS = 4000;

export function compressorCommands(load: () => Promise<Compressor>, secrets: Secrets): SlashCommand[] {
  const listed = (pins: string[]): string =>
    pins.map((pin, index) => `${index + 1}. ${pin}`).join('\n') || 'Nothing is pinned.';
  return [
    {
      name: 'compact',
      description: 'Replace the history by a summary now',
      argumentHint: '[focus]',
      run: async (focus, context) => ({
        output: await (await load()).compact(context, { trigger: 'manual', focus: secrets.mask(focus) || undefined }),
      }),
    },
    {
      name: 'summary',
      description: "Show the last compaction's summary, or edit it",
      argumentHint: '[edit]',
      async run(args, { scope, signal }) {
        const summary = carriedOver(scope.conversation)?.summary;
        if (summary === undefined) throw new UserError('There is no summary yet. /compact writes one.');
        if (!args) return { output: summary };
        if (args !== 'edit') throw new UserError('Use /summary or /summary edit.');
        const edited = await scope.ask({ kind: 'edit', title: 'Summary', text: summary, extension: 'md' }, signal);
        if (!edited?.trim() || edited.trim() === summary) return { output: 'The summary is unchanged.' };
        (await load()).amend(scope, edited.trim());
        return { output: 'The model now sees your version of the summary.' };
      },
    },
    {
      name: 'pin',
      description: 'Keep a note word for word through every compaction; alone, list the notes',
      argumentHint: '[note]',
      immediate: true,
      run(typed, { scope }) {
        if (typed.length > MAX_PIN_CHARACTERS) throw new UserError('A pinned note has a limit of 4,000 characters.');
        const pin = secrets.mask(typed);
        if (pin) setPins(scope.conversation, [...new Set([...pinsOf(scope.conversation), pin])]);
        return { output: listed(pinsOf(scope.conversation)) };
      },
    },
    {
      name: 'unpin',
      description: 'Remove a pinned note',
      argumentHint: '<number>',
      immediate: true,
      run(number, { scope }) {
        const pins = pinsOf(scope.conversation);
        const pin = pins[Number(number) - 1];
        if (pin === undefined) throw new UserError('Give the number of a note, as /pin lists them.');
        setPins(
          scope.conversation,
          pins.filter((other) => other !== pin),
        );
        return { output: listed(pinsOf(scope.conversation)) };
      },
    },
  ];
}
