import { join, relative } from 'node:path';
import { Ledger } from '@tongs/core/checkpoints';
import { type StepStatus, type Tree, UserError } from '@tongs/foundation';
import { type Database, ownerLives, ownerName } from '@tongs/foundation/storage';
import { coveredBy } from '@tongs/task/plan-graph';
import type { Sample } from './estimates.ts';
import { type Plan, type Step, type StepState, type StepStates, stateOf, type Trail } from './plan.ts';

const PLANS_LEARNT_FROM = 30;

/** The plans of a tree, its parent and its worktrees. A step's state is the last of its committed transitions. */
export class PlanStore {
  readonly #database: Database;
  readonly #tree: Tree;
  readonly #ledger: Ledger;
  /** Where in the tree tongs started. */
  readonly #folder: string;

  constructor({ database, tree, cwd }: { database: Database; tree: Tree; cwd: string }) {
    this.#database = database;
    this.#tree = tree;
    this.#ledger = new Ledger(database, tree);
    this.#folder = relative(tree.root, cwd);
  }

  save(plan: Plan): void {
    this.#database.run(
      `INSERT INTO plans (id, tree_id, folder, created_at, data) VALUES (?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET data = excluded.data`,
      plan.id,
      this.#tree.id,
      this.#folder,
      Date.parse(plan.createdAt),
      JSON.stringify(plan),
    );
  }

  /** Newest first. */
  list(): Plan[] {
    const { id, parent } = this.#tree;
    return this.#where('trees.id IN (?, ?) OR parent_id = ?', [id, parent?.id ?? id, id]).map((plan) => {
      const states = plan.status === 'done' && this.states(plan);
      const isUndone = states && plan.steps.some((step) => stateOf(states, step.id).status !== 'done');
      return isUndone ? { ...plan, status: 'undone' } : plan;
    });
  }

  /** The steps of the latest plan that the conversation has had in this tree. */
  stepsIn(sessionId: string): { id: string; title: string; status: StepStatus }[] | undefined {
    const [plan] = this.#where("trees.id = ? AND data ->> 'sessionId' = ?", [this.#tree.id, sessionId], 1);
    if (!plan || plan.status === 'rejected') return undefined;
    const states = this.states(plan);
    return plan.steps.map(({ id, title }) => ({ id, title, status: stateOf(states, id).status }));
  }

  /** What the project's finished steps took, newest first. */
  samples(): Sample[] {
    return this.#where(
      "project = ? AND data ->> 'status' != 'proposed'",
      [this.#tree.project],
      PLANS_LEARNT_FROM,
    ).flatMap((plan) => {
      const states = this.#stored(plan.id);
      return plan.steps.flatMap(({ id, model, size }) => {
        const { status, seconds, costUsd } = stateOf(states, id);
        return model && status === 'done' && seconds !== undefined ? { model, size, seconds, costUsd } : [];
      });
    });
  }

  #where(condition: string, values: (string | number)[], limit = -1): Plan[] {
    const sql = `SELECT data FROM plans JOIN trees ON trees.id = tree_id WHERE ${condition} ORDER BY created_at DESC LIMIT ?`;
    return this.#database.all<{ data: string }>(sql, ...values, limit).map(({ data }) => JSON.parse(data));
  }

  /** By id or its unique beginning. */
  find(id: string): Plan {
    const [plan, ...others] = this.list().filter((known) => known.id.startsWith(id.toLowerCase()));
    if (plan && !others.length) return plan;
    throw new UserError(
      `${plan ? 'Several plans match' : 'This project has no plan'} "${id}". \`tongs plan list\` lists them.`,
    );
  }

  /** A step whose changes are undone is still to do, and done again after a redo. */
  states({ id, steps }: Plan): StepStates {
    const states = this.#stored(id);
    for (const step of steps) if (this.#isUndone(step, stateOf(states, step.id).trail)) states.delete(step.id);
    return states;
  }

  /** With its whole request, or path by path. */
  #isUndone({ writes }: Step, trail: Trail | undefined): boolean {
    const first = trail?.since ?? trail?.until;
    if (!trail || !first) return false;
    const [mark, ...rows] = this.#ledger.fromMark(trail.sessionId, first, trail.until ?? first);
    const isOwn = coveredBy(writes.map((path) => join(this.#folder, path)));
    const own = rows.filter(({ change }) => change && change.after?.kind !== 'folder' && isOwn(change.path));
    return own.length ? own.every(({ undone }) => undone) : !!mark?.undone;
  }

  /** What steps did in a worktree has been merged into this tree, as the request that has this mark. */
  noteMerge(from: Tree, sessionId: string, mark: number): void {
    const trail: Trail = { treeId: this.#tree.id, sessionId, until: mark };
    const sql =
      "UPDATE plan_transitions SET data = json_set(data, '$.trail', json(?)) WHERE data ->> '$.trail.treeId' = ?";
    this.#database.run(sql, JSON.stringify(trail), from.id);
  }

  #stored(planId: string): StepStates {
    const sql = 'SELECT step_id AS id, data FROM plan_transitions WHERE plan_id = ? ORDER BY plan_transitions.id';
    return new Map(
      this.#database.all<{ id: string; data: string }>(sql, planId).map(({ id, data }) => [id, JSON.parse(data)]),
    );
  }

  transition(planId: string, stepId: string, state: StepState): void {
    const sql = 'INSERT INTO plan_transitions (plan_id, step_id, data) VALUES (?, ?, ?)';
    this.#database.run(sql, planId, stepId, JSON.stringify(state));
  }

  isRunning(planId: string): boolean {
    const row = this.#database.get<{ owner: string | null }>('SELECT owner FROM plans WHERE id = ?', planId);
    return ownerLives(row?.owner ?? null);
  }

  /** Lets only one process at a time run a plan. A plan that runs in a worktree stays with it, and is `moved` there. */
  async exclusively<Value>(planId: string, work: (moved: boolean) => Promise<Value>): Promise<Value> {
    const { id, parent } = this.#tree;
    const own = (owner: string | null) =>
      this.#database.run('UPDATE plans SET owner = ?, tree_id = ? WHERE id = ?', owner, id, planId);
    const moved = this.#database.transaction(() => {
      const sql =
        'SELECT folder, tree_id AS treeId, worktrees.id AS job FROM plans LEFT JOIN worktrees USING (tree_id) WHERE plans.id = ?';
      const {
        folder = '',
        treeId,
        job,
      } = this.#database.get<{ folder: string; treeId: number; job: string }>(sql, planId) ?? {};
      if (treeId !== id && treeId !== parent?.id)
        throw new UserError(
          `Plan ${planId} works in the worktree of job ${job}. Go on there: \`tongs attach ${job}\`.`,
        );
      if (this.isRunning(planId)) throw new UserError(`Plan ${planId} is running in another tongs.`);
      if (folder !== this.#folder)
        throw new UserError(
          `The paths of plan ${planId} start in ${join(this.#tree.root, folder)}. Run it from there.`,
        );
      own(ownerName());
      return treeId !== id;
    });
    try {
      return await work(moved);
    } finally {
      own(null);
    }
  }
}
