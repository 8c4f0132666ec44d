import { setImmediate as nextTurn } from 'node:timers/promises';
import { type AgentScope, type AuditLog, type AuditRecord, messageOf } from '@tongs/foundation';

/** Records stay in the order of their calls, and no request waits for one. */
export class AuditQueue {
  readonly #log: AuditLog;
  #written: Promise<unknown> = Promise.resolve();

  constructor(log: AuditLog) {
    this.#log = log;
  }

  /** `changed` gives the call's files once its checkpoint is taken. */
  add(record: Omit<AuditRecord, 'files'>, scope: AgentScope, changed?: Promise<string[]>): void {
    const warn = (error: unknown): void =>
      scope.emit({ type: 'notice', level: 'warning', text: `The audit record is incomplete: ${messageOf(error)}` });
    const ready = Promise.all([changed?.catch(warn), nextTurn()]);
    this.#written = this.#written
      .then(async () => this.#log.record({ ...record, files: (await ready)[0] ?? [] }))
      .catch(warn);
  }

  async settle(): Promise<void> {
    await this.#written;
  }
}
