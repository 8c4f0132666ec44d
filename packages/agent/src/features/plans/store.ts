import { join, relative } from 'node:path';
import { type Tree, UserError } from '@tongs/foundation';
import { type Database, ownerLives, ownerName } from '@tongs/foundation/storage';
import type { Plan, StepState, StepStates } from './plan.ts';

/** A tree's plans. A step's state is the last of its transitions, each committed as it happens. */
export class PlanStore {
  readonly #database: Database;
  readonly #tree: Tree;
  /** Where in the tree tongs started. */
  readonly #folder: string;

  constructor({ database, tree, cwd }: { database: Database; tree: Tree; cwd: string }) {
    this.#database = database;
    this.#tree = tree;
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
    const sql = 'SELECT data FROM plans WHERE tree_id = ? ORDER BY created_at DESC';
    return this.#database.all<{ data: string }>(sql, this.#tree.id).map(({ data }) => JSON.parse(data));
  }

  /** By id or its unique beginning. */
  find(id: string): Plan {
    const [plan, ...others] = this.list().filter((known) => known.id.startsWith(id.toLowerCase()));
    if (plan && !others.length) return plan;
    throw new UserError(
      `${plan ? 'Several plans match' : 'This project has no plan'} "${id}". \`tongs plan list\` lists them.`,
    );
  }

  states(planId: string): StepStates {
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

  /** Lets only one process at a time run a plan. */
  async exclusively<Value>(planId: string, work: () => Promise<Value>): Promise<Value> {
    const own = (owner: string | null) => this.#database.run('UPDATE plans SET owner = ? WHERE id = ?', owner, planId);
    this.#database.transaction(() => {
      if (this.isRunning(planId)) throw new UserError(`Plan ${planId} is running in another tongs.`);
      const { folder = '' } =
        this.#database.get<{ folder: string }>('SELECT folder FROM plans WHERE id = ?', planId) ?? {};
      if (folder !== this.#folder)
        throw new UserError(
          `The paths of plan ${planId} start in ${join(this.#tree.root, folder)}. Run it from there.`,
        );
      own(ownerName());
    });
    try {
      return await work();
    } finally {
      own(null);
    }
  }
}
