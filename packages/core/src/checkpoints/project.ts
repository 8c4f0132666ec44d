import { resolve } from 'node:path';
import {
  type Access,
  type AgentScope,
  type Checkpoint,
  type CheckpointStep,
  type Checkpoints,
  type HookContext,
  pathsOf,
  type Verdict,
} from '@tongs/foundation';
import { isInside, realPath } from '@tongs/foundation/paths';
import { waitAtMost } from '@tongs/foundation/waiting';
import type { Intent } from './authorship.ts';
import { isAbandoned, requestKeyOf } from './ledger.ts';
import type { Recorder, RecorderSetting } from './recorder.ts';
import type { SessionChanges } from './session-changes.ts';
import { SharedCheckpoints } from './shared.ts';

const CLOSING_MS = 2000;
const MODAL_WAIT_MS = 1500;
const GIT_WRITES_FILES =
  /\b(git|gh pr) (checkout|switch|restore|reset|merge|rebase|pull|stash|cherry-pick|revert|am|bisect)\b/;

const commandsOf = (access: Access[]) => access.flatMap((item) => (item.kind === 'command' ? item : []));

/** The folder in which a command starts says nothing of what it changes. */
const mentionsOf = (access: Access[], named: string[] = []): string[] =>
  [...new Set(named.flatMap((path) => [resolve(path), realPath(path)]))].filter(
    (path) => !commandsOf(access).some(({ cwd }) => isInside(cwd, path)),
  );

function intentOf({ callId, access, named, confined, wholeTurn }: CheckpointStep): Intent {
  const lines = commandsOf(access)
    .map(({ command }) => command)
    .join('\n');
  const usesGit = GIT_WRITES_FILES.test(lines) ? 'files' : /\b(git|gh)\b/.test(lines) ? 'other' : undefined;
  const writes = pathsOf(access, 'write');
  return { callId, writes, anywhere: true, mentions: mentionsOf(access, named), usesGit, confined, wholeTurn };
}

export const loadUndo = (): Promise<typeof import('./undo.ts')> => import('./undo.ts');

/** The checkpoints of the tree that tongs works in. Its recorder loads when it is first needed. */
export class ProjectCheckpoints implements Checkpoints {
  readonly #setting: RecorderSetting;
  readonly #shared = new SharedCheckpoints();
  #opened: Promise<Recorder> | undefined;
  #loaded: Recorder | undefined;

  constructor(setting: RecorderSetting) {
    this.#setting = setting;
  }

  recorder(): Promise<Recorder> {
    this.#opened ??= import('./recorder.ts').then(({ Recorder }) => {
      this.#loaded = new Recorder(this.#setting);
      return this.#loaded;
    });
    return this.#opened;
  }

  get lookout(): Recorder['lookout'] | undefined {
    return this.#loaded?.lookout;
  }

  /** Looks at the tree ahead of need. A command's own look meets any fault again, and reports it. */
  async prepare(signal: AbortSignal, { confined = false } = {}): Promise<void> {
    const recorder = await this.recorder();
    await recorder.prepare(signal).catch(() => {});
    if (!confined) void recorder.store.fill();
  }

  async idle(): Promise<void> {
    await (await this.#opened)?.idle();
  }

  /** The sandbox keeps this call from changing these paths. */
  noteSealed(callId: string | undefined, paths: string[]): void {
    this.#loaded?.noteSealed(callId, paths);
  }

  async caveat(access: Access[], verdict: Verdict, { scope, signal }: HookContext): Promise<string> {
    const { id, root } = this.#setting.tree;
    if (verdict.confined || verdict.readOnly || scope.tree.id !== id || !commandsOf(access).length) return '';
    const mentions = mentionsOf(access, verdict.named);
    const [{ lookout }, { caveatOf }] = await Promise.all([this.recorder(), import('./caveat.ts')]);
    if (!lookout.hasLooked && (mentions.length || verdict.risk === 'dangerous'))
      await waitAtMost(MODAL_WAIT_MS, this.prepare(signal));
    return caveatOf(lookout, root, mentions, verdict.risk);
  }

  async begin(step: CheckpointStep, scope: AgentScope, signal: AbortSignal): Promise<Checkpoint> {
    const { access, byUser } = step;
    if (byUser) return (await this.#opened)?.besideTasks(signal) ?? { end: async () => [] };
    // What happens in a worktree is recorded when it is merged.
    const { id, root } = scope.tree;
    const parent = id !== this.#setting.tree.id;
    const anywhere = !parent && access.some(({ kind }) => kind === 'command' || kind === 'external');
    const written = pathsOf(access, 'write');
    const paths = parent ? written.filter((path) => !isInside(path, root)) : written;
    if (!anywhere && !paths.length) return { end: async () => written };
    const key = requestKeyOf(scope);
    const intent = { ...intentOf(step), writes: paths, anywhere };
    const begin = async () => (await this.recorder()).begin(key, intent, signal);
    const open = await (paths.length ? begin() : this.#shared.join(JSON.stringify(key), intent, begin));
    return { ...open, include: (other) => open.include(intentOf(other)) };
  }

  /** Ends what a killed tongs left unfinished. It loads nothing unless there is something. */
  async recover(): Promise<void> {
    const { database, tree } = this.#setting;
    if (isAbandoned(database, tree.root)) await (await this.recorder()).recover();
  }

  /** Whether background tasks are at work in the tree. When the last one ends, what they changed is recorded. */
  async setTasksRunning(running: boolean, signal: AbortSignal): Promise<void> {
    const recorder = await (running ? this.recorder() : this.#opened);
    if (recorder?.setTasksRunning(running) && !running) await recorder.inTurn(signal, async () => {});
  }

  async sessionChanges(sessionId: string): Promise<SessionChanges> {
    return (await loadUndo()).sessionChanges(await this.recorder(), sessionId);
  }

  async close(): Promise<void> {
    await this.idle();
    await this.setTasksRunning(false, AbortSignal.timeout(CLOSING_MS));
    this.lookout?.watch.close();
    await this.#loaded?.store.fill();
  }
}
