import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import {
  Ledger,
  loadUndo,
  openRecorder,
  type Recorder,
  type RequestKey,
  type SessionChanges,
  SharedCheckpoints,
  type Worktree,
} from '@tongs/core/checkpoints';
import type { AgentHook, AgentScope, Checkpoints, HookContext, SlashCommand } from '@tongs/foundation';
import { isInside, readableEntries } from '@tongs/foundation/paths';
import type { Workspace } from '@tongs/foundation/settings';
import type { Feature, Host } from './host.ts';
import type { Basics } from './services.ts';

const MAX_PATHS_IN_NOTE = 30;
const MANY_FILES = 3000;
/** About as many files. */
const LARGE_INDEX_BYTES = 250_000;
const SLOW_REPLY_MS = 200;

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

const keyOf = ({ sessionId, requestId }: AgentScope): RequestKey => ({ sessionId, requestId: requestId ?? 0 });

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
  const { checkpoints, events, lifetime, secrets } = host;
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
      run: async (args, context) => (await commands(context)).diff(args, (text) => secrets.mask(text)),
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
    hooks: [requestHook(host), headStartHook(host)],
    async close() {
      await (await checkpoints.opened())?.idle();
      await setTasksRunning(false, AbortSignal.timeout(2000));
    },
  };
};

/**
 * A project's first snapshot reads every file. It is taken while the person reads the first command's modal,
 * or in a large project, where it takes seconds, as soon as a reply is slow to come.
 */
function headStartHook({ checkpoints, lifetime, workspace }: Host): AgentHook {
  let started = false;
  let indexBytes: number | undefined;
  let holdsMany: boolean | undefined;
  let slowReply: NodeJS.Timeout | undefined;
  const start = (): void => {
    if (started || lifetime.aborted) return;
    started = true;
    // The command's own snapshot meets any fault again, and reports it.
    checkpoints
      .recorder()
      .then((recorder) => recorder.prepare(lifetime))
      .catch(() => {});
  };
  const startIfMany = (): void => {
    holdsMany ??= holdsManyFiles(workspace.root);
    if (holdsMany) start();
  };
  return {
    name: 'first-snapshot',
    beforeTurn(_, { scope }) {
      indexBytes ??= gitIndexBytes(workspace.root);
      if (indexBytes > LARGE_INDEX_BYTES && scope.mode !== 'plan')
        slowReply ??= setTimeout(start, SLOW_REPLY_MS).unref();
      // A plain folder may be anything, so it is copied ahead only in the modes that are chosen to run commands.
      else if (!indexBytes && (scope.mode === 'auto' || scope.mode === 'bypassPermissions'))
        slowReply ??= setTimeout(startIfMany, SLOW_REPLY_MS).unref();
      return undefined;
    },
    afterTurn() {
      clearTimeout(slowReply);
      slowReply = undefined;
      return undefined;
    },
    onPermission: ({ call }, { scope }) => void (call.name === 'bash' && scope.attended && start()),
  };
}

/** It grows with the number of files, and is known without a walk. */
function gitIndexBytes(root: string): number {
  const path = join(root, '.git/index');
  return existsSync(path) ? statSync(path).size : 0;
}

function holdsManyFiles(root: string): boolean {
  const folders = [root];
  let count = 0;
  for (const folder of folders) {
    for (const entry of readableEntries(folder)) {
      if (++count > MANY_FILES) return true;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
    }
  }
  return false;
}

/** Marks where each request starts, and tells the model what has been undone since the last. */
function requestHook({ workspace, text }: Host): AgentHook {
  const ledger = new Ledger(workspace.database);
  let marked: number | undefined;
  return {
    name: 'undo',
    beforeAgent(_, { scope }) {
      if (scope.parent || scope.conversation.head === undefined) return undefined;
      for (const { redone, paths } of ledger.takeUntold(scope.sessionId)) {
        const more = Math.max(0, paths.length - MAX_PATHS_IN_NOTE);
        scope.note(text('reminders/undone', { redone, paths: paths.slice(0, MAX_PATHS_IN_NOTE).join(', '), more }));
      }
      return undefined;
    },
    beforeTurn(_, { scope }) {
      if (scope.requestId !== marked && scope.requestId !== undefined) ledger.markRequest(keyOf(scope));
      marked = scope.requestId;
      return undefined;
    },
  };
}
