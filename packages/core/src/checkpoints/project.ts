import { type AgentScope, type Checkpoint, type CheckpointStep, type Checkpoints, pathsOf } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { isAbandoned, requestKeyOf } from './ledger.ts';
import type { Recorder, RecorderSetting } from './recorder.ts';
import type { SessionChanges } from './session-changes.ts';
import { SharedCheckpoints } from './shared.ts';

const CLOSING_MS = 2000;

export const loadUndo = (): Promise<typeof import('./undo.ts')> => import('./undo.ts');

/** The checkpoints of the tree that tongs works in. Its recorder loads when it is first needed. */
export class ProjectCheckpoints implements Checkpoints {
  readonly #setting: RecorderSetting;
  readonly #shared = new SharedCheckpoints();
  #opened: Promise<Recorder> | undefined;

  constructor(setting: RecorderSetting) {
    this.#setting = setting;
  }

  recorder(): Promise<Recorder> {
    this.#opened ??= import('./recorder.ts').then(({ Recorder }) => new Recorder(this.#setting));
    return this.#opened;
  }

  async begin(step: CheckpointStep, scope: AgentScope, signal: AbortSignal): Promise<Checkpoint> {
    const { access, named = [], byUser } = step;
    if (byUser) return (await this.#opened)?.besideTasks(signal) ?? { end: async () => [] };
    // What happens in a worktree is recorded when it is merged.
    const { id, root } = scope.tree;
    const parent = id !== this.#setting.tree.id;
    const anywhere = !parent && access.some(({ kind }) => kind === 'command' || kind === 'external');
    const written = pathsOf(access, 'write');
    const paths = parent ? written.filter((path) => !isInside(path, root)) : written;
    if (!anywhere && !paths.length) return { end: async () => written };
    const key = requestKeyOf(scope);
    const commands = access.flatMap((item) => (item.kind === 'command' ? item : []));
    const mentions = named.filter((path) => !commands.some(({ cwd }) => isInside(cwd, path)));
    const usesGit = commands.some(({ command }) => /\b(git|gh)\b/.test(command));
    const intent = { writes: paths, anywhere, mentions, usesGit };
    const begin = async () => (await this.recorder()).begin(key, intent, signal);
    return paths.length ? begin() : this.#shared.join(JSON.stringify(key), intent, begin);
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
    await (await this.#opened)?.idle();
    await this.setTasksRunning(false, AbortSignal.timeout(CLOSING_MS));
    (await this.#opened)?.lookout.watch.close();
  }
}
