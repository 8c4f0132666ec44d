import {
  Ledger,
  loadUndo,
  openRecorder,
  type Recorder,
  type SessionChanges,
  SharedCheckpoints,
  type Worktree,
} from '@tongs/core/checkpoints';
import type { AgentScope, Checkpoints, HookContext, SlashCommand } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import type { Workspace } from '@tongs/foundation/settings';
import { headStartHook } from '../undo/head-start.ts';
import { keyOf, requestHook } from '../undo/requests.ts';
import type { Feature } from './host.ts';
import type { Basics } from './services.ts';

export interface CheckpointService extends Checkpoints {
  recorder(): Promise<Recorder>;
  /** The recorder, if anything has needed it. */
  opened(): Promise<Recorder> | undefined;
  sessionChanges(sessionId: string): Promise<SessionChanges>;
  createWorktree(parent: AgentScope, signal: AbortSignal): Promise<Worktree>;
}

export function recorderFor(workspace: Workspace, root = workspace.root): Promise<Recorder> {
  const { home, userHome, database, warn, settings, env } = workspace;
  return openRecorder({ root, home, userHome, database, warn, env, capMegabytes: settings.undoStoreMegabytes });
}

export function wireCheckpoints({ workspace }: Basics): CheckpointService {
  let opened: Promise<Recorder> | undefined;
  const recorder = (): Promise<Recorder> => (opened ??= recorderFor(workspace));
  const shared = new SharedCheckpoints();
  return {
    recorder,
    opened: () => opened,

    async begin({ access }, scope, signal) {
      // What happens in a worktree is recorded when it is merged.
      const inWorktree = scope.root !== workspace.root;
      const anywhere = !inWorktree && access.some(({ kind }) => kind === 'command' || kind === 'external');
      const written = access.flatMap((item) => (item.kind === 'write' ? item.path : []));
      const paths = inWorktree ? written.filter((path) => !isInside(path, scope.root)) : written;
      if (!anywhere && !paths.length) return { end: async () => written };
      const begin = async () => (await recorder()).begin(keyOf(scope), paths, anywhere, signal);
      return paths.length ? begin() : shared.join(JSON.stringify(keyOf(scope)), begin);
    },

    sessionChanges: async (sessionId) => (await loadUndo()).sessionChanges(await recorder(), sessionId),

    createWorktree: async (parent, signal) =>
      (await loadUndo()).createWorktree(await recorder(), parent.root, keyOf(parent), signal),
  };
}

export const undo: Feature = (host) => {
  const { checkpoints, events, lifetime, secrets, text, workspace } = host;
  const setTasksRunning = async (running: boolean, signal: AbortSignal): Promise<void> => {
    const recorder = await (running ? checkpoints.recorder() : checkpoints.opened());
    if (recorder?.setTasksRunning(running) && !running) await recorder.inTurn(signal, async () => {});
  };
  events.subscribe((event) => {
    if (event.type !== 'status' || event.status.tasks === undefined) return;
    // A look that fails here is taken, and reported, before the next command or undo.
    setTasksRunning(event.status.tasks > 0, lifetime).catch(() => {});
  });

  const commands = async (context: HookContext) =>
    new (await loadUndo()).UndoCommands(await checkpoints.recorder(), context, async () => {
      // The todos and the size of the context go back with the conversation. The model stays.
      host.main.setModel(host.main.model);
      await host.hooks('onOpen', { source: 'rewind' }, context);
    });
  const slashCommands: SlashCommand[] = [
    {
      name: 'undo',
      description: 'Revert the files that the last request changed',
      argumentHint: '[--dry-run]',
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
      argumentHint: '[--all]',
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
      requestHook(new Ledger(workspace.database), text),
      headStartHook(workspace.root, checkpoints.recorder, lifetime),
    ],
    async close() {
      await (await checkpoints.opened())?.idle();
      await setTasksRunning(false, AbortSignal.timeout(2000));
    },
  };
};
