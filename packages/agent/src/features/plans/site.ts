import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { type ProjectCheckpoints, type Recorder, requestKeyOf } from '@tongs/core/checkpoints';
import { type Change, takeBack, Worktree } from '@tongs/core/worktrees';
import type { AgentScope } from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';
import { shortList } from '@tongs/foundation/text';
import { coveredBy } from '@tongs/task/plan-graph';
import { openWorkplace, type Workplace } from '../undo/in-worktree.ts';
import { type Step, type StepState, type StepStates, stateOf, type Trail } from './plan.ts';

/** The tree that a plan works in. It marks each step's changes in undo's ledger, so that none is applied twice. */
export class Site {
  readonly #recorder: Recorder;
  readonly #checkpoints: ProjectCheckpoints;
  readonly #main: AgentScope;

  constructor(recorder: Recorder, checkpoints: ProjectCheckpoints, main: AgentScope) {
    this.#recorder = recorder;
    this.#checkpoints = checkpoints;
    this.#main = main;
  }

  begin(): Trail {
    const { tree, sessionId } = this.#main;
    return { treeId: tree.id, sessionId, since: this.#mark() };
  }

  end(trail = this.begin()): Trail {
    return { ...trail, until: this.#mark() };
  }

  openWorktree(title: string, signal: AbortSignal): Promise<Workplace> {
    return openWorkplace(this.#checkpoints, this.#main, title, signal);
  }

  /** Removes the worktrees that a kill has left half made, or already merged. */
  sweep(): Promise<void> {
    return Worktree.sweep(this.#recorder.setting);
  }

  /** Readies a step that did not get done for another try, and resolves to its state. */
  async reset(step: Step, states: StepStates, signal: AbortSignal): Promise<StepState> {
    const state = stateOf(states, step.id);
    const { status, approved, applied, worktreeId, trail, partial } = state;
    if (status === 'checking') return { ...state, applied: true };
    if (applied && (!trail?.since || this.#hasChanges(trail)))
      return { ...state, status: 'pending', detail: undefined };
    const worktree = worktreeId ? Worktree.of(this.#recorder.setting, { id: worktreeId }) : undefined;
    if (worktree?.claim()) await worktree.remove();
    const isClean = applied || state.apart || status === 'skipped' || (await this.#takeBack(step, states, signal));
    return { status: 'pending', approved, partial: partial || !isClean || undefined };
  }

  #hasChanges({ sessionId, since = 0, until }: Trail): boolean {
    const rows = this.#recorder.ledger.fromMark(sessionId, since, until);
    // Without the mark, which has been pruned, it is safer not to do the work again.
    return !rows.length || rows.some(({ change }) => change);
  }

  /** Resolves to whether nothing of the attempt can be left. */
  async #takeBack({ id, writes }: Step, states: StepStates, signal: AbortSignal): Promise<boolean> {
    const mark = stateOf(states, id).trail?.since;
    if (!mark) return false;
    // Where other steps were at work too, only the files that this one named are surely its own.
    const hadCompany = [...states].some(
      ([other, { status, applied, apart, trail }]) =>
        other !== id &&
        (status === 'checking' || (applied ? (trail?.until ?? 0) > mark : status === 'running' && !apart)),
    );
    const { tree, cwd } = this.#main;
    const isNamed = coveredBy(writes.map((path) => join(relative(tree.root, cwd), path)));
    let leavesSome = hadCompany;
    const isOwn = ({ path, before, after, unnamed }: Change): boolean => {
      // A new file that neither the step nor its command named may be one that the user made meanwhile.
      const isStranger = unnamed && !before && writes.length > 0;
      const own = isNamed(path) || !(hadCompany || isStranger);
      leavesSome ||= !own && after?.kind !== 'folder';
      return own;
    };
    const keepIn = join(this.#recorder.setting.home, 'plans', `taken-back-${randomHex(8)}`);
    const files = await takeBack(this.#recorder, { key: requestKeyOf(this.#main), mark, isOwn, keepIn }, signal);
    if (files?.length) {
      const copies = existsSync(keepIn) ? ` If you edited one meanwhile, its copy is in ${keepIn}.` : '';
      const text = `Step ${id} was not finished, so its changes are taken back: ${shortList(files)}.${copies}`;
      this.#main.emit({ type: 'notice', level: 'info', text });
    }
    return !!files && !leavesSome;
  }

  #mark(): number {
    return this.#recorder.ledger.markRequest(requestKeyOf(this.#main));
  }
}
