import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type { Checkpoint, Tree } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { nestingOf } from '@tongs/foundation/processes';
import type { Settings } from '@tongs/foundation/settings';
import type { Database } from '@tongs/foundation/storage';
import type { Intent, Step } from './authorship.ts';
import { statOrNothing } from './capture.ts';
import { GitState } from './git-state.ts';
import type { Journal } from './journal.ts';
import { Ledger, type RequestKey } from './ledger.ts';
import { Lookout } from './lookout.ts';
import type { Plan } from './plan.ts';
import { forgetTree } from './saved-tree.ts';
import { type Change, isFileChange, type State, sameState } from './state.ts';
import { Steps } from './steps.ts';
import { BlobStore } from './store.ts';
import { type Turn, Turns } from './turns.ts';
import { Upkeep } from './upkeep.ts';

const GIT_VARIABLES = /^(PATH|HOME|XDG_CONFIG_HOME|GIT_CONFIG_.*)$/;
const WAITING = 'Waiting for a command of another tongs in this folder. Ctrl+B there sends it to the background.';
export interface RecorderSetting {
  tree: Tree;
  home: string;
  userHome: string;
  env: NodeJS.ProcessEnv;
  database: Database;
  settings: Pick<Settings, 'undoStoreMegabytes'>;
  addedFolders?(): string[];
  warn(text: string): void;
  beforeRemoval?(worktree: Tree): Promise<unknown> | undefined;
}

/** `include` tells it of another call that runs under it. */
export type OpenCheckpoint = Omit<Checkpoint, 'include'> & { include(intent: Intent): Promise<void> };

/** Records what each call changes in one tree, and makes tongs's own changes to it. */
export class Recorder {
  readonly setting: RecorderSetting;
  readonly store: BlobStore;
  readonly ledger: Ledger;
  readonly git: GitState;
  readonly lookout: Lookout;
  readonly #turns: Turns;
  readonly #upkeep: Upkeep;
  readonly #steps: Steps;
  #request: (RequestKey & { since: number }) | undefined;
  /** The step under way, while only one call runs under it. */
  #alone: { callId: string; step: Step } | undefined;
  #tasksRunning = false;
  /** While a background task has run since the last scan: the paths that tongs itself has written since. */
  #writtenBesideTask: Map<string, State | undefined> | undefined;

  constructor(setting: RecorderSetting) {
    const { database, tree, home, env } = setting;
    const forGit = Object.entries(env).filter(([name]) => GIT_VARIABLES.test(name));
    this.setting = { ...setting, env: Object.fromEntries(forGit) };
    // A tongs that a command started runs within that command's turn, for which it would wait for ever.
    const key = nestingOf(env) ? `${nestingOf(env)} ${tree.root}` : tree.root;
    this.store = new BlobStore(join(home, 'checkpoints'), env);
    this.ledger = new Ledger(database, tree);
    this.git = new GitState(tree.root, this.store, this.setting.env);
    this.#upkeep = new Upkeep(setting, this.store, this.ledger, key);
    this.lookout = new Lookout(this.setting, this.store, key, this.#upkeep.cap);
    this.#turns = new Turns(database, key);
    const { store, ledger, git, lookout } = this;
    this.#steps = new Steps({
      setting,
      store,
      ledger,
      git,
      lookout,
      upkeep: this.#upkeep,
      onWritten: (changes) => this.#noteWritten(changes),
    });
  }

  async begin(key: RequestKey, intent: Intent, signal: AbortSignal): Promise<OpenCheckpoint> {
    const { anywhere } = intent;
    const turn = await this.#take(signal);
    try {
      const failure = anywhere ? await this.#catchUp(signal) : undefined;
      if (anywhere && !intent.confined) await this.store.fill();
      if (this.#request?.requestId !== key.requestId) {
        this.#request = { ...key, since: Date.now() - 20 };
        this.lookout.startRequest();
      }
      const step = this.#steps.open({ ...key, since: this.#request.since }, intent, failure);
      turn.declare(step);
      this.#alone = { callId: intent.callId, step };
      let changes: Promise<Change[]> | undefined;
      let onGlance = (_: Change[]): void => {};
      const glance = new Promise<Change[]>((resolve) => (onGlance = resolve));
      const end = (): Promise<Change[]> => (changes ??= this.#end(step, turn, onGlance));
      return {
        include: async (other) => {
          if (!other.confined) await this.store.fill();
          this.#alone = undefined;
          step.sealed = undefined;
          Object.assign(step, {
            mentions: step.mentions?.concat(other.writes, other.mentions),
            usesGit: step.usesGit === 'files' ? 'files' : (other.usesGit ?? step.usesGit),
          });
          turn.declare(step);
        },
        end: async () => (await end()).filter(isFileChange).map(({ path }) => resolve(this.setting.tree.root, path)),
        counts: async () => {
          const seen = await Promise.race([glance, end()]);
          return (await import('./diffs.ts')).countsOf(seen.filter(isFileChange), this.store);
        },
      };
    } catch (error) {
      turn.release();
      throw error;
    }
  }

  noteSealed(callId: string | undefined, paths: string[]): void {
    if (!this.#alone || this.#alone.callId !== callId) return;
    const inside = paths.filter((path) => isInside(path, this.setting.tree.root));
    this.#alone.step.sealed = inside.map((path) => [path, statOrNothing(dirname(path))?.ino]);
  }

  /** Runs work that needs the tree to itself and the ledger up to date. */
  async inTurn<Value>(signal: AbortSignal, work: (turn: Turn) => Promise<Value>): Promise<Value> {
    const turn = await this.#take(signal);
    try {
      if (this.#writtenBesideTask) await this.#catchUp(signal);
      return await work(turn);
    } finally {
      turn.release();
    }
  }

  /** Carries a plan out, all or nothing. What `record` writes to the database is committed with it. */
  async apply(
    turn: Turn,
    { changes, fresh }: Pick<Plan, 'changes' | 'fresh'>,
    signal: AbortSignal,
    record: () => void,
  ) {
    const { tree, database, warn } = this.setting;
    const { transact } = await import('./transaction.ts');
    await transact(tree.root, changes, fresh, {
      store: this.store,
      signal,
      warn,
      declare: (journal) => turn.declare(journal && { journal }, { lasting: true }),
      commit: (journal) =>
        database.transaction(() => {
          turn.declare({ journal }, { lasting: true });
          record();
        }),
    });
    this.#noteWritten(changes);
  }

  /** Deals with what a killed tongs left: it records a call's changes, and ends a transaction. */
  async recover(): Promise<void> {
    if (this.#turns.isAbandoned()) await this.inTurn(new AbortController().signal, async () => {});
  }

  /** Takes a snapshot ahead of need, so that the next command waits only for a short one. */
  async prepare(signal: AbortSignal): Promise<void> {
    await this.inTurn(signal, async (turn) => {
      await this.#catchUp(signal).finally(() => this.#upkeep.pruneIfDue(turn));
      this.git.take(this.lookout.repositories());
    });
  }

  /** Keeps what a command that the user typed changes from being taken for a background task's. */
  async besideTasks(signal: AbortSignal): Promise<Checkpoint> {
    if (this.#writtenBesideTask) await this.inTurn(signal, async () => {});
    const end = async (): Promise<string[]> => {
      if (!this.#writtenBesideTask) return [];
      const turn = await this.#take(new AbortController().signal);
      await this.lookout.look({}, () => {}).finally(turn.release);
      return [];
    };
    return { end };
  }

  /** Removes the contents that only deleted conversations needed, with the last look at their tree's `root`. */
  async dropDeleted(root: string, signal: AbortSignal): Promise<void> {
    if (!existsSync(this.store.path)) return;
    const { database, warn } = this.setting;
    if (await this.inTurn(signal, (turn) => this.#upkeep.prune(turn, () => forgetTree(database, root)))) return;
    warn('Another tongs is busy, so the copies of files that undo kept stay until the store is next pruned.');
  }

  /** All that the project holds now. Call it during a turn. */
  async currentStates(signal: AbortSignal): Promise<[path: string, state: State][]> {
    const failure = await this.#catchUp(signal);
    if (failure) throw new Error(failure);
    void this.store.fill();
    return this.lookout.states();
  }

  /** Returns whether a task may have changed something that is not recorded yet. */
  setTasksRunning(running: boolean): boolean {
    this.#tasksRunning = running;
    if (running) this.#writtenBesideTask ??= new Map();
    return this.#writtenBesideTask !== undefined;
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  /** Keeps tongs's own writes from being taken for a background task's. */
  #noteWritten(changes: Change[]): void {
    for (const { path, after } of changes) this.#writtenBesideTask?.set(path, after);
  }

  async #take(signal: AbortSignal): Promise<Turn> {
    const { database, warn } = this.setting;
    const turn = await this.#turns.take(signal, () => warn(WAITING));
    try {
      // Saved trees are worth nothing once somebody has deleted the contents that they name.
      if (this.store.create() || !(await this.lookout.loan.resume())) {
        for (const { root } of database.all<{ root: string }>('SELECT root FROM turns')) forgetTree(database, root);
      }
      if (turn.abandoned) {
        const { work, diedBy } = turn.abandoned as { work: Step | { journal: Journal }; diedBy: number };
        if ('journal' in work) await (await import('./journal.ts')).resume(work.journal, this.store, warn, diedBy);
        else await this.#steps.finish(work, turn, { endedBy: diedBy, delayed: true });
        turn.declare(undefined);
      }
      return turn;
    } catch (error) {
      turn.release();
      throw error;
    }
  }

  /** Catches up with what has happened between calls. Returns the reason if it cannot. */
  async #catchUp(signal: AbortSignal): Promise<string | undefined> {
    const failure = await this.lookout.look({ since: this.#request?.since, signal, mayReview: true }, (changes) => {
      const written = this.#writtenBesideTask;
      this.#writtenBesideTask = this.#tasksRunning ? new Map() : undefined;
      if (!written || !this.#request) return;
      const { sessionId } = this.#request;
      const requestId = this.ledger.requests(sessionId).at(-1)?.id ?? this.#request.requestId;
      const unexplained = changes
        .map(({ change }) => (written.has(change.path) ? { ...change, before: written.get(change.path) } : change))
        .filter(({ before, after }) => !sameState(before, after));
      this.#upkeep.noteSuperseded(this.ledger.record({ sessionId, requestId }, 'background', unexplained));
    });
    signal.throwIfAborted();
    return failure;
  }

  async #end(step: Step, turn: Turn, onGlance: (changes: Change[]) => void): Promise<Change[]> {
    try {
      // Should the disk be full, the next turn records it.
      const changes = await this.#steps.finish(step, turn, { endedBy: Date.now() + 1 }, onGlance).catch((error) => {
        turn.keep();
        throw error;
      });
      void this.store.fill();
      await this.#upkeep.pruneIfDue(turn, step);
      return changes;
    } finally {
      turn.release();
    }
  }
}
