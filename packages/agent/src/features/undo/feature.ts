import { Ledger, loadUndo } from '@tongs/core/checkpoints';
import { type HookContext, messageOf, type SlashCommand } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';
import { headStartHook } from './head-start.ts';
import { requestHook } from './requests.ts';

export const undo: Feature = ({ checkpoints, hooks, lifetime, main, secrets, text, workspace }) => {
  const commands = async (context: HookContext) =>
    new (await loadUndo()).UndoCommands(await checkpoints.recorder(), context, async () => {
      // The todos and the size of the context go back with the conversation. The model stays.
      main.setModel(main.model);
      await hooks('onOpen', { source: 'rewind' }, context);
    });
  const slashCommands: SlashCommand[] = [
    {
      name: 'undo',
      description: 'Revert what the last request changed, or only some paths',
      argumentHint: '[PATH...] [--dry-run]',
      run: async (args, context) => (await commands(context)).undo(args),
    },
    {
      name: 'redo',
      description: 'Reverse the last undo or rewind',
      argumentHint: '[--dry-run]',
      run: async (args, context) => (await commands(context)).redo(args),
    },
    {
      name: 'diff',
      description: 'Show what the last request changed',
      argumentHint: '[PATH...] [--all]',
      run: async (args, context) => (await commands(context)).diff(args, (diff) => secrets.mask(diff)),
    },
    {
      name: 'rewind',
      description: 'Go back to before a request: code, conversation or both',
      argumentHint: '[NUMBER] [both|code|conversation]',
      run: async (args, context) => (await commands(context)).rewind(args),
    },
  ];

  return {
    slashCommands: () => slashCommands,
    hooks: [
      {
        name: 'recover',
        onOpen: () =>
          checkpoints.recover().then(
            () => undefined,
            (error) => void workspace.warn(messageOf(error)),
          ),
      },
      requestHook(new Ledger(workspace.database, workspace.tree), text),
      headStartHook(workspace.tree.root, checkpoints, lifetime),
    ],
    close: () => checkpoints.close(),
  };
};
