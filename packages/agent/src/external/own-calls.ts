import {
  type AuditLog,
  type AuditRecord,
  type HookContext,
  messageOf,
  type OwnCall,
  type Secrets,
  type ToolResult,
  textPart,
} from '@tongs/foundation';
import { Refusal } from '../pipeline/approval.ts';
import { maskDeep } from '../pipeline/mask.ts';
import type { CallOutcome, ToolPipeline } from '../pipeline/pipeline.ts';
import type { Journal } from './journal.ts';

export interface OwnCallParts {
  pipeline: ToolPipeline;
  secrets: Secrets;
  audit: AuditLog;
  /** Whether the agent runs in a sandbox. */
  confined: boolean;
}

interface Open extends Pick<AuditRecord, 'decision' | 'by'> {
  own: OwnCall;
  log(outcome: CallOutcome): void;
}

/** The calls that an external agent carries out itself. Each gets one start, one end and one audit record. */
export class OwnCalls {
  readonly #parts: OwnCallParts;
  readonly #journal: Journal;
  readonly #context: HookContext;
  readonly #open = new Map<string, Open>();
  readonly #ended = new Set<string>();

  constructor(parts: OwnCallParts, journal: Journal, context: HookContext) {
    this.#parts = parts;
    this.#journal = journal;
    this.#context = context;
  }

  /** Starting a call again brings what is known of it up to date. */
  start(own: OwnCall): void {
    const { scope } = this.#context;
    const { call, title } = own;
    const open = this.#open.get(call.id);
    if (open) open.own = own;
    if (open || this.#ended.has(call.id)) return;
    const log = this.#journal.openCall(call);
    this.#open.set(call.id, { own, log, decision: 'allowed', by: `agent ${scope.definition.id} (unasked)` });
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
    const { pipeline, secrets, audit, confined } = this.#parts;
    const { scope } = this.#context;
    const { own, decision, by } = open;
    const tool = own.call.name;
    const display = maskDeep({ title: own.title, details }, secrets);
    const content = [textPart(pipeline.presentable(text, scope))];
    open.log({ message: { role: 'tool', callId, name: tool, content, isError }, display });
    const files = isError ? [] : own.access.flatMap((access) => (access.kind === 'write' ? access.path : []));
    const { sessionId, id: agent } = scope;
    audit.record({ sessionId, agent, callId, tool, title: display.title, decision, by, confined, isError, files });
  }

  endAll(): void {
    for (const id of this.#open.keys()) this.end(id, { text: 'The agent ended before this call did.', isError: true });
  }
}
