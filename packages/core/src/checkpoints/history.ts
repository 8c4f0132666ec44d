import { type FileDiff, UserError } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';
import { isSecretFile } from '@tongs/foundation/paths';
import { treeById } from '@tongs/foundation/project';
import { fileDiff } from '../diff/index.ts';
import { binaryTypeOf } from '../files/sniff.ts';
import { applyPlan } from './apply.ts';
import type { Recorded, Undo } from './ledger.ts';
import { type OnConflict, type Problem, planChanges } from './plan.ts';
import type { Recorder } from './recorder.ts';
import { type Change, isFileChange, netChanges, oidOf, reversed, type State } from './state.ts';

export interface RestoreOptions {
  dryRun?: boolean;
  onConflict?: OnConflict;
  /** Also revert what changed while only a background task ran, or after a call had ended. */
  background?: boolean;
}

export interface Report {
  /** `nothing`: there is no step to take. `unchanged`: the request changed no files. `blocked`: by conflicts. */
  outcome: 'done' | 'planned' | 'blocked' | 'unchanged' | 'nothing';
  changes: Change[];
  conflicts: Problem[];
  impossible: Problem[];
  /** Changes whose author is unknown, and which stay. */
  leftAlone: Problem[];
  /** An earlier request has changes that one more undo would revert. */
  earlier?: boolean;
}

/** `remark` stands where the lines cannot or must not be shown. */
export type ChangeDiff = FileDiff & { remark?: string };

const EMPTY: Report = { outcome: 'nothing', changes: [], conflicts: [], impossible: [], leftAlone: [] };

const WHEN = {
  background: 'it changed while only a background task ran',
  late: 'it changed after the call had ended',
};

const agentChanges = (records: Recorded[]): Change[] =>
  records.flatMap(({ origin, change }) => (origin === 'agent' ? change : []));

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

  /** Reverts the last request that stands. If that changed nothing, it writes nothing and only steps back. */
  undo(options: RestoreOptions): Promise<Report> {
    return this.#recorder.inTurn(this.#signal, async () => {
      const { ledger } = this.#recorder;
      const last = this.#lastRequest();
      if (last === undefined) return EMPTY;
      if (ledger.standing(this.#sessionId, last).length) return this.#undoFrom(last, options);
      const earlier = ledger.standing(this.#sessionId).at(-1)?.requestId;
      if (!options.dryRun) ledger.markUndone(this.#sessionId, (earlier ?? -1) + 1);
      return { ...EMPTY, outcome: 'unchanged', earlier: earlier !== undefined };
    });
  }

  /** Reverts a request and all after it. */
  rewind(requestId: number, options: RestoreOptions, rewound?: Undo['rewound']): Promise<Report> {
    return this.#recorder.inTurn(this.#signal, () => this.#undoFrom(requestId, options, rewound));
  }

  /** `head` is where the conversation stood before a rewind, if nothing has been asked since. */
  redo(options: RestoreOptions & { withConversation?: boolean }): Promise<Report & { head?: number }> {
    return this.#recorder.inTurn(this.#signal, async () => {
      const { ledger } = this.#recorder;
      const undo = ledger.lastUndo(this.#sessionId);
      if (!undo) return EMPTY;
      if (undo.changes.length) this.#refuseOtherTrees([undo]);
      const report = await this.#restore(reversed(undo.changes), options);
      if (report.outcome !== 'done') return report;
      const head = options.withConversation ? undo.rewound?.head : undefined;
      const resumable = head !== undefined && !ledger.requests(this.#sessionId).some(({ id }) => id > head);
      ledger.markRedone(this.#sessionId, undo.id, resumable);
      return { ...report, head: resumable ? head : undefined };
    });
  }

  /** What the last request changed, or the whole conversation. */
  async diff(all: boolean): Promise<ChangeDiff[]> {
    const { ledger, store } = this.#recorder;
    const from = all ? 0 : this.#lastRequest();
    const records = from === undefined ? [] : ledger.standing(this.#sessionId, from);
    const changes = [...netChanges(agentChanges(records)).values()]
      .flat()
      .filter(({ before, after }) => ![before, after].every((state) => !state || state.kind === 'folder'))
      .sort((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
    const contents = await store.load(
      changes.flatMap(({ before, after }) => [oidOf(before) ?? [], oidOf(after) ?? []].flat()),
    );
    return changes.map((change) => diffOf(change, contents));
  }

  /** The files that each request has changed. */
  filesByRequest(): Map<number, string[]> {
    const { ledger } = this.#recorder;
    const files = new Map(ledger.requests(this.#sessionId).map(({ id }) => [id, new Set<string>()]));
    for (const { requestId, origin, change } of ledger.standing(this.#sessionId)) {
      if (origin === 'agent' && isFileChange(change)) files.get(requestId)?.add(change.path);
    }
    return new Map([...files].map(([id, paths]) => [id, [...paths]]));
  }

  #lastRequest(): number | undefined {
    return this.#recorder.ledger.requests(this.#sessionId).findLast(({ undone }) => !undone)?.id;
  }

  async #undoFrom(requestId: number, options: RestoreOptions, rewound?: Undo['rewound']): Promise<Report> {
    const { ledger } = this.#recorder;
    const records = ledger.standing(this.#sessionId, requestId);
    this.#refuseOtherTrees(records);
    const chosen = options.background ? records.map(({ change }) => change) : agentChanges(records);
    const report = await this.#restore(reversed(chosen), options);
    if (report.outcome === 'done') ledger.markUndone(this.#sessionId, requestId, { changes: report.changes, rewound });
    const leftAlone = new Map(
      records.flatMap(({ origin, change }) =>
        origin === 'agent' || options.background ? [] : [[change.path, WHEN[origin]]],
      ),
    );
    return { ...report, leftAlone: [...leftAlone].map(([path, why]) => ({ path, why })) };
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

  async #restore(wanted: Change[], { dryRun, onConflict = 'stop' }: RestoreOptions): Promise<Report> {
    const { setting, store } = this.#recorder;
    const plan = await planChanges(setting.tree.root, wanted, store, onConflict);
    const { changes, impossible } = plan;
    const written = new Set(changes.map(({ path }) => path));
    const conflicts = plan.conflicts.filter(({ path }) => !written.has(path));
    const report = { ...EMPTY, changes, conflicts, impossible };
    if (conflicts.length && onConflict === 'stop') return { ...report, outcome: 'blocked' };
    if (dryRun) return { ...report, outcome: 'planned' };
    this.#signal.throwIfAborted();
    const { done, failed } = await applyPlan(setting.tree.root, plan, store);
    this.#recorder.noteWritten(done);
    return { ...report, outcome: 'done', changes: done, impossible: [...impossible, ...failed] };
  }
}

function diffOf({ path, before, after }: Change, contents: Map<string, Buffer>): ChangeDiff {
  let remark = isSecretFile(path) ? 'it may hold secrets, so its lines are not shown' : undefined;
  const textOf = (state: State | undefined): string | undefined => {
    if (!state || state.kind === 'folder') return undefined;
    if (state.kind === 'link') return `link to ${state.target}`;
    const bytes = state.kind === 'file' ? contents.get(state.oid) : undefined;
    if (bytes && !binaryTypeOf(bytes)) return decode(bytes).text;
    remark = state.kind === 'uncovered' ? state.why : bytes ? 'it is a binary file' : 'its content has been pruned';
    return '';
  };
  const diff = fileDiff(path, textOf(before), textOf(after));
  if (remark) return { ...diff, added: 0, removed: 0, hunks: [], remark };
  const newMode = before?.kind === 'file' && after?.kind === 'file' && before.mode !== after.mode;
  return newMode ? { ...diff, remark: `mode ${before.mode.toString(8)} became ${after.mode.toString(8)}` } : diff;
}
