import { UserError } from '@tongs/foundation';
import { type Database, isAlive } from '@tongs/foundation/storage';
import type { Plan, StepState, StepStates } from './plan.ts';

/** A project's plans. A step's state is the last of its transitions, each committed as it happens. */
export class PlanStore {
  readonly #database: Database;
  readonly #project: string;

  constructor(database: Database, project: string) {
    this.#database = database;
    this.#project = project;
  }

  save(plan: Plan): void {
    this.#database.run(
      'INSERT INTO plans (id, project, created_at, data) VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET data = excluded.data',
      plan.id,
      this.#project,
      Date.parse(plan.createdAt),
      JSON.stringify(plan),
    );
  }

  /** Newest first. */
  list(): Plan[] {
    return this.#database
      .all<{ data: string }>('SELECT data FROM plans WHERE project = ? ORDER BY created_at DESC', this.#project)
      .map(({ data }) => JSON.parse(data));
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
    const row = this.#database.get<{ pid: number | null }>('SELECT owner_pid AS pid FROM plans WHERE id = ?', planId);
    return isAlive(row?.pid ?? null);
  }

  /** Lets only one process at a time run a plan. */
  async exclusively<Value>(planId: string, work: () => Promise<Value>): Promise<Value> {
    const own = (pid: number | null) => this.#database.run('UPDATE plans SET owner_pid = ? WHERE id = ?', pid, planId);
    this.#database.transaction(() => {
      if (this.isRunning(planId)) throw new UserError(`Plan ${planId} is running in another tongs.`);
      own(process.pid);
    });
    try {
      return await work();
    } finally {
      own(null);
    }
  }
}
