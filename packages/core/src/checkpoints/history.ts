import { isAbsolute, resolve } from 'node:path';
import { UserError } from '@tongs/foundation';
import { isInside, shownPath } from '@tongs/foundation/paths';
import { treeById } from '@tongs/foundation/project';
import { requestTitle } from '@tongs/foundation/storage';
import { hashBlob } from '../blob-id/index.ts';
import { captureNow } from './capture.ts';
import { type ChangeDiff, diffOf } from './diffs.ts';
import type { Recorded, Undo } from './ledger.ts';
import type { Recorder } from './recorder.ts';
import { EMPTY, type Report, type RestoreOptions, restore } from './restore.ts';
import {
  type Change,
  isFileChange,
  isGitChange,
  isShown,
  netChanges,
  oidsOf,
  reversed,
  type State,
  sameState,
} from './state.ts';
import type { Turn } from './turns.ts';

/** Unless `all`, it means the last request that changed any of them. */
export interface Selection {
  all?: boolean;
  /** Files or folders: absolute, or relative to the tree. */
  paths?: string[];
}

export interface UndoOptions extends RestoreOptions {
  /** Also revert what changed while only a background task ran, or after a call had ended. */
  background?: boolean;
  /** Leaves out what changed during a command that did not name it. */
  onlyNamed?: boolean;
}

interface Revert {
  path: string;
  from?: Buffer | 'unread';
  to?: Buffer | { target: string };
  mode?: number;
  /** `mode` counts only if no file is there. */
  keepsMode?: boolean;
}

const WHEN = {
  background: 'it changed while only a background task ran',
  late: 'it changed after the call had ended',
};

const changesOf = (records: Recorded[]): Change[] => records.map(({ change }) => change);

/** One conversation's changes: shown, undone and redone. */
export class ChangeHistory {
  readonly #recorder: Recorder;
  readonly #sessionId: string;
  readonly #signal: AbortSignal;

  constructor(recorder: Recorder, sessionId: string, signal: AbortSignal) {
    this.#recorder = recorder;
    this.#sessionId = sessionId;
    this.#signal = signal;
  }

  /** Reverts the last request that stands, or some paths. If that request changed nothing, it only steps back. */
  undo(options: UndoOptions & Selection): Promise<Report> {
    return this.#recorder.inTurn(this.#signal, async (turn) => {
      const { ledger, setting } = this.#recorder;
      if (options.paths?.length) {
        const records = this.#select(options, options.background);
        // With one word wrong, as in "all except src", the others may not mean what they seem to.
        const stray = options.paths.find((path) => !this.#select({ paths: [path] }, options.background).length);
        if (stray) throw new UserError(`This conversation has no change of ${this.#nameOf(stray)} to undo.`);
        return this.#undo(turn, records, options);
      }
      const last = ledger.requests(this.#sessionId).findLast(({ undone }) => !undone)?.id;
      if (last === undefined) return EMPTY;
      const records = ledger.standing(this.#sessionId, last);
      if (records.length)
        return { ...(await this.#undo(turn, records, options, last)), request: requestTitle(setting.database, last) };
      const earlier = ledger.standing(this.#sessionId).at(-1)?.requestId;
      if (!options.dryRun) ledger.markUndone(this.#sessionId, { from: (earlier ?? -1) + 1 });
      return { ...EMPTY, outcome: 'unchanged', earlier: earlier !== undefined };
    });
  }

  /** Reverts a request and all after it. */
  rewind(requestId: number, options: UndoOptions, rewound?: Undo['rewound']): Promise<Report> {
    return this.#recorder.inTurn(this.#signal, (turn) =>
      this.#undo(turn, this.#recorder.ledger.standing(this.#sessionId, requestId), options, requestId, rewound),
    );
  }

  /** Takes a file from one content to another, such as one without a hunk, and keeps what else has changed in it. */
  revert({ path, from, to, mode, keepsMode }: Revert, options: RestoreOptions = {}): Promise<Report> {
    return this.#recorder.inTurn(this.#signal, (turn) => {
      const { ledger, store, setting } = this.#recorder;
      const { state: now } = captureNow(resolve(setting.tree.root, path));
      const stateOf = (bytes: Revert['from' | 'to'], newMode?: number): State | undefined => {
        if (bytes === 'unread') return now;
        if (!Buffer.isBuffer(bytes)) return bytes && { kind: 'link', ...bytes };
        store.put(bytes);
        const { mode: old = 0o644, attributes } = now?.kind === 'file' ? now : {};
        return { kind: 'file', oid: hashBlob(bytes), mode: newMode ?? old, attributes };
      };
      const after = stateOf(to, keepsMode && now?.kind === 'file' ? undefined : mode);
      const wanted = [{ path: this.#nameOf(path), before: stateOf(from), after }];
      const amends = this.#select({ paths: [path] }).at(-1)?.requestId;
      return restore(this.#recorder, turn, wanted, options, this.#signal, ({ changes }) => {
        if (changes.length) ledger.markUndone(this.#sessionId, {}, { changes, amends });
        if (amends !== undefined) ledger.record({ sessionId: this.#sessionId, requestId: amends }, 'agent', changes);
      });
    });
  }

  /** `head` is where the conversation stood before a rewind, if nothing has been asked since. */
  redo(options: RestoreOptions & { withConversation?: boolean }): Promise<Report & { head?: number }> {
    return this.#recorder.inTurn(this.#signal, async (turn) => {
      const { ledger } = this.#recorder;
      const sessionId = this.#sessionId;
      const undo = ledger.lastUndo(sessionId);
      if (!undo) return EMPTY;
      if (undo.changes.length) this.#refuseOtherTrees([undo]);
      const before = options.withConversation ? undo.rewound?.head : undefined;
      const resumable = before !== undefined && !ledger.requests(sessionId).some(({ id }) => id > before);
      let head: number | undefined;
      const report = await restore(
        this.#recorder,
        turn,
        reversed(undo.changes),
        options,
        this.#signal,
        ({ changes }) => {
          ledger.markRedone(sessionId, undo.id, resumable);
          if (undo.amends !== undefined) ledger.record({ sessionId, requestId: undo.amends }, 'agent', changes);
          head = resumable ? before : undefined;
        },
      );
      return { ...report, head };
    });
  }

  /** By path. A file that somebody else changed between two of the agent's steps comes once for each. */
  changes(selection: Selection = {}): Change[] {
    return [...netChanges(changesOf(this.#select(selection))).values()]
      .flat()
      .filter(isShown)
      .sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
  }

  /** By their ids. What has been pruned is absent. */
  contents(changes: Change[]): Promise<Map<string, Buffer>> {
    return this.#recorder.store.load(oidsOf(changes));
  }

  diff(selection: Selection): Promise<ChangeDiff[]> {
    return this.diffsOf(this.changes(selection));
  }

  async diffsOf(changes: Change[]): Promise<ChangeDiff[]> {
    const contents = await this.contents(changes);
    return changes.map((change) => diffOf(change, contents));
  }

  /** The files that each request has changed. */
  filesByRequest(): Map<number, string[]> {
    const { ledger } = this.#recorder;
    const files = new Map(ledger.requests(this.#sessionId).map(({ id }) => [id, new Set<string>()]));
    for (const { requestId, origin, change } of ledger.standing(this.#sessionId)) {
      if (origin !== 'agent') continue;
      if (isFileChange(change)) files.get(requestId)?.add(change.path);
      else if (isGitChange(change)) files.get(requestId)?.add("git's state");
    }
    return new Map([...files].map(([id, paths]) => [id, [...paths]]));
  }

  #nameOf(path: string): string {
    const { root } = this.#recorder.setting.tree;
    return shownPath(root, resolve(root, path));
  }

  #select({ all, paths = [] }: Selection, background = false): Recorded[] {
    const { root } = this.#recorder.setting.tree;
    const chosen = paths.map((path) => resolve(root, path));
    const isChosen = ({ change }: Recorded): boolean =>
      !chosen.length || chosen.some((path) => isInside(resolve(root, change.path), path));
    const standing = this.#recorder.ledger
      .standing(this.#sessionId)
      .filter(({ origin, change }) => (background || origin === 'agent') && !isGitChange(change));
    const records = standing.filter(isChosen);
    const deciding = records.filter(({ change }) => chosen.length || isShown(change));
    const last = deciding.reduce((latest, { requestId }) => Math.max(latest, requestId), -1);
    // A file that comes back needs its folders as they were.
    const holdsChosen = ({ change: { path, before, after } }: Recorded): boolean =>
      before?.kind === 'folder' && !after && chosen.some((each) => isInside(each, resolve(root, path)));
    return records.length
      ? standing.filter((each) => (all || each.requestId === last) && (isChosen(each) || holdsChosen(each)))
      : [];
  }

  /** With `from`, the requests from that one on count as undone, unless something could not be restored. */
  async #undo(turn: Turn, records: Recorded[], options: UndoOptions, from?: number, rewound?: Undo['rewound']) {
    const { ledger, setting } = this.#recorder;
    this.#refuseOtherTrees(records);
    const isWanted = ({ origin, change }: Recorded): boolean =>
      origin === 'agent' ? !(options.onlyNamed && change.doubtful) : !!options.background;
    const wanted = reversed(changesOf(records.filter(isWanted)));
    const report = await restore(
      this.#recorder,
      turn,
      wanted,
      options,
      this.#signal,
      ({ outcome, changes, impossible }) => {
        const lost = new Set(outcome === 'partial' ? impossible.map(({ path }) => path) : []);
        const ids = records.flatMap((each) =>
          lost.has(each.change.path) || (lost.size && !isWanted(each)) ? [] : each.id,
        );
        const undo = changes.length || rewound || !lost.size ? { changes, rewound } : undefined;
        ledger.markUndone(this.#sessionId, { ids, from: lost.size ? undefined : from }, undo);
      },
    );
    const stays = ({ path, before }: Change): boolean =>
      isAbsolute(path) || !sameState(captureNow(resolve(setting.tree.root, path)).state, before);
    const others = records.flatMap((each) => {
      const { origin, change } = each;
      const why = origin === 'agent' ? 'no command named it' : WHEN[origin];
      return isWanted(each) || change.inBuild || !stays(change) ? [] : { path: change.path, why };
    });
    const ofOthers = records.some((each) => each.origin !== 'agent' && !isWanted(each)) && others.length > 0;
    return { ...report, leftAlone: [...others, ...report.leftAlone], ofOthers };
  }

  #refuseOtherTrees(records: { treeId: number }[]): void {
    const { tree, database } = this.#recorder.setting;
    const other = records.findLast(({ treeId }) => treeId !== tree.id);
    if (!other) return;
    const { root } = treeById(database, other.treeId);
    throw new UserError(
      `Those changes were made in ${root}, so nothing was changed here. Resume the conversation there.`,
    );
  }
}
