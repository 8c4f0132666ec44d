import { lstat } from 'node:fs/promises';
import {
  type Access,
  type AuditLog,
  type AuditRecord,
  type CheckpointStep,
  type HookContext,
  messageOf,
  type OwnCall,
  type Permissions,
  pathsOf,
  type Secrets,
  type ToolResult,
  textPart,
} from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';
import { Refusal } from '../../pipeline/approval.ts';
import { maskDeep } from '../../pipeline/mask.ts';
import type { CallOutcome, ToolPipeline } from '../../pipeline/pipeline.ts';
import type { Journal } from './journal.ts';

export interface OwnCallParts {
  pipeline: ToolPipeline;
  permissions: Permissions;
  secrets: Secrets;
  audit: AuditLog;
  /** Whether the agent runs in a sandbox. */
  confined: boolean;
}

type Decision = Pick<AuditRecord, 'decision' | 'by'>;

interface Open extends Decision {
  own: OwnCall;
  log(outcome: CallOutcome): void;
}

/** The calls that an external agent carries out itself. Each gets one start, one end and one audit record. */
export class OwnCalls {
  readonly #parts: OwnCallParts;
  readonly #journal: Journal;
  readonly #context: HookContext;
  readonly #open = new Map<string, Open>();
  readonly #audited = new Set<string>();
  readonly #ended = new Set<string>();
  readonly #ran: { own: OwnCall; endedAt: number }[] = [];

  constructor(parts: OwnCallParts, journal: Journal, context: HookContext) {
    this.#parts = parts;
    this.#journal = journal;
    this.#context = context;
  }

  get idle(): boolean {
    return !this.#open.size;
  }

  /** Starting a call again brings what is known of it up to date. */
  start(own: OwnCall): void {
    const { scope } = this.#context;
    const { call, title } = own;
    const open = this.#open.get(call.id);
    if (open) open.own = own;
    if (open || this.#ended.has(call.id)) return;
    const log = this.#journal.openCall(call);
    this.#open.set(call.id, { own, log, ...this.#unasked() });
    scope.emit({ type: 'tool_start', ...maskDeep({ call, title }, this.#parts.secrets) });
  }

  async permit(own: OwnCall): Promise<boolean> {
    const { pipeline, secrets } = this.#parts;
    const { call } = own;
    const decided = (decision: Open['decision'], by: string): unknown =>
      Object.assign(this.#open.get(call.id) ?? {}, { decision, by });
    try {
      decided('allowed', (await pipeline.authorize({ call, prepared: own }, this.#context)).by);
      return true;
    } catch (error) {
      const { by = 'tongs', wantedRules } = error instanceof Refusal ? error : {};
      decided('denied', by);
      const denial = maskDeep({ call, reason: messageOf(error) }, secrets);
      this.#context.scope.emit({ type: 'tool_denied', ...denial, unanswered: !!wantedRules, rules: wantedRules ?? [] });
      this.end(call.id, { text: denial.reason, isError: true });
      return false;
    }
  }

  end(callId: string, { text, isError = false, details }: ToolResult): void {
    const open = this.#open.get(callId);
    if (!open) return;
    this.#open.delete(callId);
    this.#ended.add(callId);
    const { pipeline, secrets } = this.#parts;
    const { scope } = this.#context;
    const { own, decision, by } = open;
    if (decision === 'allowed') this.#ran.push({ own, endedAt: Date.now() + 1 });
    const tool = own.call.name;
    const display = maskDeep({ title: own.title, details }, secrets);
    const content = [textPart(pipeline.presentable(text, scope))];
    open.log({ message: { role: 'tool', callId, name: tool, content, isError }, display });
    const files = isError ? [] : pathsOf(own.access, 'write');
    this.#audit({ callId, tool, title: display.title, decision, by, isError, files });
  }

  /** What its calls say that they changed, less the files that were saved after the last call that named them. */
  async claims(): Promise<Omit<CheckpointStep, 'callId'>> {
    const commands: Access[] = [];
    const lastNamed = new Map<string, number>();
    for (const { own, endedAt } of this.#ran) {
      const { call, access } = own;
      const request = { tool: call.name, input: call.input, access };
      const { named = [], readOnly } = await this.#parts.permissions.judge(request, this.#context.scope);
      if (readOnly) continue;
      commands.push(...access.filter(({ kind }) => kind === 'command'));
      for (const path of [...pathsOf(access, 'write'), ...named]) lastNamed.set(path, endedAt);
    }
    const named: string[] = [];
    for (const [path, endedAt] of lastNamed) {
      const stat = await lstat(path).catch(() => undefined);
      if (!stat || stat.isDirectory() || stat.ctimeMs <= endedAt) named.push(path);
    }
    return { access: commands, named };
  }

  /** `changed` is all that the turn changed. Which of its commands changed what is not known. */
  finish(changed: string[]): void {
    for (const id of this.#open.keys()) this.end(id, { text: 'The agent ended before this call did.', isError: true });
    const { scope } = this.#context;
    const files = changed.filter((path) => !this.#audited.has(path));
    if (!files.length) return;
    const title = `Other changes by ${scope.definition.id}`;
    this.#audit({ callId: `own_${randomHex(12)}`, tool: 'agent', title, ...this.#unasked(), isError: false, files });
  }

  #unasked(): Decision {
    return { decision: 'allowed', by: `agent ${this.#context.scope.definition.id} (unasked)` };
  }

  #audit(record: Omit<AuditRecord, 'sessionId' | 'agent' | 'confined'>): void {
    const { sessionId, id: agent } = this.#context.scope;
    for (const path of record.files) this.#audited.add(path);
    this.#parts.audit.record({ ...record, sessionId, agent, confined: this.#parts.confined });
  }
}
