import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { type Checkpoint, messageOf, type Tree } from '@tongs/foundation';
import { isInside, realPath } from '@tongs/foundation/paths';
import { nestingOf } from '@tongs/foundation/processes';
import type { Settings } from '@tongs/foundation/settings';
import type { Database } from '@tongs/foundation/storage';
import { nameWithin } from '../files/location.ts';
import { captureNow, statOrNothing, uncovered } from './capture.ts';
import { IgnoreRules } from './ignore.ts';
import { Ledger, type RequestKey } from './ledger.ts';
import { forgetTree, SavedTree } from './saved-tree.ts';
import { type ScanSetting, TreeTooLarge } from './scan.ts';
import { type Change, isFileChange, type State, sameState } from './state.ts';
import { BlobStore } from './store.ts';
import type { TimedChange } from './tree.ts';
import { type Turn, Turns } from './turns.ts';

const DEFAULT_CAP_MEGABYTES = 2000;
const MAX_SCAN_BYTES = 500 * 2 ** 20;

const GIT_VARIABLES = /^(PATH|HOME|XDG_CONFIG_HOME|GIT_CONFIG_.*)$/;
const WAITING = 'Waiting for a command of another tongs in this folder. Ctrl+B there sends it to the background.';

export interface RecorderSetting {
  tree: Tree;
  home: string;
  userHome: string;
  env: NodeJS.ProcessEnv;
  database: Database;
  settings: Pick<Settings, 'undoStoreMegabytes'>;
  warn(text: string): void;
}

/** A call that is under way. It is plain data, so that another process can finish it after a crash. */
interface Step extends RequestKey {
  /** When the request first changed anything. */
  since: number;
  /** The tree was scanned before the call. */
  scanned: boolean;
  /** The paths that the call named, as they were before it. */
  named: Change[];
}

/** Records what each call changes in one tree. */
export class Recorder {
  readonly setting: RecorderSetting;
  readonly store: BlobStore;
  readonly ledger: Ledger;
  readonly #tree: SavedTree;
  readonly #turns: Turns;
  readonly #cap: number;
  /** The name under which the tree is saved and taken in turns. */
  readonly #key: string;
  #request: (RequestKey & { since: number }) | undefined;
  #tooLarge: string | undefined;
  #lastGap: string | undefined;
  #tasksRunning = false;
  /** While a background task has run since the last scan: the paths that tongs itself has written since. */
  #writtenBesideTask: Map<string, State | undefined> | undefined;

  constructor(setting: RecorderSetting) {
    const { database, tree, home, env, settings } = setting;
    const { root } = tree;
    const forGit = Object.entries(env).filter(([name]) => GIT_VARIABLES.test(name));
    this.setting = { ...setting, env: Object.fromEntries(forGit) };
    // A tongs that a command started runs within that command's turn, for which it would wait for ever.
    this.#key = nestingOf(env) ? `${nestingOf(env)} ${root}` : root;
    this.#cap = (settings.undoStoreMegabytes ?? DEFAULT_CAP_MEGABYTES) * 2 ** 20;
    this.store = new BlobStore(join(home, 'checkpoints'), env);
    this.ledger = new Ledger(database, tree);
    this.#tree = new SavedTree(database, this.scanSetting(root), this.#key);
    this.#turns = new Turns(database, this.#key);
  }

  scanSetting(root: string): ScanSetting {
    const { home, env } = this.setting;
    const rules = new IgnoreRules(root, this.store.path, env);
    return { root, home, store: this.store, rules, maxBytes: Math.min(MAX_SCAN_BYTES, this.#cap / 2) };
  }

  /** `paths` are the files that the call says it writes. With `anywhere`, it may change any file in the tree. */
  async begin(key: RequestKey, paths: string[], anywhere: boolean, signal: AbortSignal): Promise<Checkpoint> {
    const turn = await this.#take(signal);
    try {
      const failure = anywhere ? await this.#snapshot(signal) : undefined;
      if (failure) this.#reportGap(key, failure);
      if (this.#request?.requestId !== key.requestId) this.#request = { ...key, since: Date.now() - 20 };
      const scanned = anywhere && !failure;
      const named = this.#pathsTouchedBy(paths)
        .filter((path) => !scanned || isAbsolute(path))
        .map((path) => ({ path, before: this.#keep(path) }));
      const step: Step = { ...key, since: this.#request.since, scanned, named };
      turn.declare(JSON.stringify(step));
      return { end: () => this.#end(step, turn) };
    } catch (error) {
      turn.release();
      throw error;
    }
  }

  /** Runs work that needs the tree to itself and the ledger up to date. */
  async inTurn<Value>(signal: AbortSignal, work: (turn: Turn) => Promise<Value>): Promise<Value> {
    const turn = await this.#take(signal);
    try {
      if (this.#writtenBesideTask) await this.#snapshot(signal);
      return await work(turn);
    } finally {
      turn.release();
    }
  }

  /** Records what a call had changed when its tongs was killed. */
  async recover(): Promise<void> {
    if (this.#turns.isAbandoned()) await this.inTurn(new AbortController().signal, async () => {});
  }

  /** Takes a snapshot ahead of need, so that the next command waits only for a short one. */
  async prepare(signal: AbortSignal): Promise<void> {
    await this.inTurn(signal, (turn) => this.#snapshot(signal).finally(() => this.#pruneIfDue(turn)));
  }

  /** Removes the contents that only deleted conversations needed, with the last look at their tree's `root`. */
  async dropDeleted(root: string, signal: AbortSignal): Promise<void> {
    if (!existsSync(this.store.path)) return;
    const { database, warn } = this.setting;
    if (await this.inTurn(signal, (turn) => this.#prune(turn, () => forgetTree(database, root)))) return;
    warn('Another tongs is busy, so the copies of files that undo kept stay until the store is next pruned.');
  }

  /** All that the project holds now. Call it during a turn. */
  async currentStates(signal: AbortSignal): Promise<[path: string, state: State][]> {
    const failure = await this.#snapshot(signal);
    if (failure) throw new Error(failure);
    return this.#tree.use(async (tree) => tree.states());
  }

  /** Returns whether a task may have changed something that is not recorded yet. */
  setTasksRunning(running: boolean): boolean {
    this.#tasksRunning = running;
    if (running) this.#writtenBesideTask ??= new Map();
    return this.#writtenBesideTask !== undefined;
  }

  /** Keeps tongs's own writes from being taken for a background task's. */
  noteWritten(changes: Change[]): void {
    for (const { path, after } of changes) this.#writtenBesideTask?.set(path, after);
  }

  idle(): Promise<void> {
    return this.#turns.idle();
  }

  async #take(signal: AbortSignal): Promise<Turn> {
    const { database, warn } = this.setting;
    const turn = await this.#turns.take(signal, () => warn(WAITING));
    try {
      // Saved trees are worth nothing once somebody has deleted the contents that they name.
      if (this.store.create()) {
        for (const { root } of database.all<{ root: string }>('SELECT root FROM turns')) forgetTree(database, root);
      }
      if (turn.abandoned) await this.#finish(JSON.parse(turn.abandoned.work), turn.abandoned.diedBy);
      return turn;
    } catch (error) {
      turn.release();
      throw error;
    }
  }

  /** Catches up with what has happened between calls. Returns the reason if it cannot. */
  async #snapshot(signal: AbortSignal): Promise<string | undefined> {
    const { tree, userHome } = this.setting;
    if (isInside(realPath(userHome), tree.root)) return 'it is a home directory';
    if (this.#tooLarge) return this.#tooLarge;
    try {
      await this.#tree.use(async (tree) => {
        this.#recordBackground(await tree.scan(this.#request?.since, signal));
        await tree.followRules(signal);
      });
      return undefined;
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof TreeTooLarge) this.#tooLarge = error.message;
      return messageOf(error);
    }
  }

  #recordBackground(changes: TimedChange[]): void {
    const written = this.#writtenBesideTask;
    this.#writtenBesideTask = this.#tasksRunning ? new Map() : undefined;
    if (!written || !this.#request) return;
    const { sessionId } = this.#request;
    const requestId = this.ledger.requests(sessionId).at(-1)?.id ?? this.#request.requestId;
    const unexplained = changes
      .map(({ change }) => (written.has(change.path) ? { ...change, before: written.get(change.path) } : change))
      .filter(({ before, after }) => !sameState(before, after));
    this.ledger.record({ sessionId, requestId }, 'background', unexplained);
  }

  /** Undo has to say that it knows nothing of this command. The person is warned once. */
  #reportGap(key: RequestKey, reason: string): void {
    const why = `no snapshot of this folder could be taken, as ${reason.replace(/\.$/, '')}`;
    this.ledger.record(key, 'agent', [{ path: '.', after: uncovered(why) }]);
    if (this.#lastGap !== why) this.setting.warn(`Undo covers the file tools, but not commands: ${why}.`);
    this.#lastGap = why;
  }

  /** Each path itself, what it links to, and the folders that writing it would create. */
  #pathsTouchedBy(paths: string[]): string[] {
    const touched = new Set<string>();
    for (const path of paths) {
      touched.add(join(realPath(dirname(path)), basename(path)));
      for (let at = realPath(path), first = true; first || !existsSync(at); at = dirname(at), first = false)
        touched.add(at);
    }
    return [...touched].map((path) => nameWithin(this.setting.tree.root, path));
  }

  #keep(path: string): State | undefined {
    const { state, bytes } = captureNow(resolve(this.setting.tree.root, path));
    if (bytes) this.store.put(bytes);
    return state;
  }

  async #end(step: Step, turn: Turn): Promise<string[]> {
    try {
      const changes = await this.#finish(step, Date.now() + 1);
      await this.#pruneIfDue(turn);
      return changes.filter(isFileChange).map(({ path }) => resolve(this.setting.tree.root, path));
    } finally {
      turn.release();
    }
  }

  /** Records what the step changed, and returns the agent's part. */
  async #finish(step: Step, endedBy: number): Promise<Change[]> {
    const named = step.named.map(({ path, before }) => {
      const absolute = resolve(this.setting.tree.root, path);
      const { state: after, bytes } = captureNow(absolute);
      return { change: { path, before, after }, bytes, at: (bytes && statOrNothing(absolute)?.ctimeMs) || 0 };
    });
    let scanned: Change[] = [];
    try {
      // They are recorded before the tree is saved, so that a crash in between loses nothing.
      if (step.scanned)
        scanned = await this.#tree.use(async (tree) => this.#record(step, await tree.scan(step.since), endedBy));
    } catch (error) {
      this.#reportGap(step, messageOf(error));
    }
    // All has been read. The rest can wait until the next request to the model has gone out.
    await breathe();
    for (const { bytes } of named) if (bytes) this.store.put(bytes);
    this.noteWritten(named.map(({ change }) => change));
    return [...scanned, ...this.#record(step, named, endedBy)];
  }

  /** What was written after the step ended, or after its process was killed, is not the agent's. */
  #record(step: Step, found: TimedChange[], endedBy: number): Change[] {
    const changes: Record<'agent' | 'late', Change[]> = { agent: [], late: [] };
    // A time in the future comes from a file server's clock, and proves nothing.
    const now = Date.now() + 1;
    for (const { change, at } of found) {
      if (!sameState(change.before, change.after)) changes[at > endedBy && at <= now ? 'late' : 'agent'].push(change);
    }
    this.ledger.record(step, 'agent', changes.agent);
    this.ledger.record(step, 'late', changes.late);
    return changes.agent;
  }

  async #pruneIfDue(turn: Turn): Promise<void> {
    if (this.store.isNear(this.#cap)) await this.#prune(turn);
  }

  async #prune(turn: Turn, first?: () => void): Promise<boolean> {
    const { prune } = await import('./prune.ts');
    return turn.alone(() => {
      first?.();
      return prune(this.store, this.setting.database, this.ledger, this.#key, this.#cap);
    });
  }
}
