import { parseInput, type ToolRegistry } from '@tongs/core/registry';
import {
  type AgentScope,
  type AuditLog,
  type AuditRecord,
  type Checkpoint,
  type Checkpoints,
  type HookContext,
  messageOf,
  type Permissions,
  type PreparedCall,
  type Secrets,
  type Stop,
  stackOf,
  type ToolCall,
  type ToolDisplay,
  ToolError,
  type ToolMessage,
  type ToolResult,
  textPart,
  UserError,
  type Verdict,
} from '@tongs/foundation';
import type { RunHooks } from '../hooks/runner.ts';
import { type Approval, Approver, type Candidate, type Permitted, Refusal } from './approval.ts';
import { AuditQueue } from './audit-queue.ts';
import { capResult } from './cap.ts';
import { type CallControl, RunningCalls, untilStopped } from './controls.ts';
import { maskCall, maskDeep } from './mask.ts';

export interface PipelineStages {
  tools: ToolRegistry;
  hooks: RunHooks;
  permissions: Permissions;
  checkpoints: Checkpoints;
  secrets: Secrets;
  audit: AuditLog;
  /** Masks secrets and whatever could pose as the user. */
  scrub(text: string, scope: AgentScope): string;
  home: string;
}

export interface CallContext extends HookContext {
  /** The person typed the call themselves: it needs no permission, and its changes are theirs. */
  byUser?: boolean;
  /** The call is part of something else on the screen, so it gets no line of its own. */
  quiet?: boolean;
}

export interface CallOutcome {
  message: ToolMessage;
  display: ToolDisplay;
  stop?: Stop;
}

/** `name` is the tool as the model called it, which its result must repeat. */
type Admitted = { call: ToolCall; name: string; readOnly: boolean } & (Runnable | { error: unknown; stop?: Stop });

type Runnable = Permitted & { early?: EarlyRead };

/** A read that started while its reply was streaming. It has no result if it failed. */
export interface EarlyRead extends Permitted {
  result: Promise<ToolResult | undefined>;
}

interface Executed {
  result: ToolResult;
  audit: Pick<AuditRecord, 'decision' | 'by' | 'confined'>;
  changed?: Promise<string[]>;
  stop?: Stop;
  /** Of the call that ran, which a hook may have changed. */
  title?: string;
  /** A failure as the person reads it. */
  output?: string;
}

const BY_USER: Verdict = {
  decision: 'allow',
  risk: 'unknown',
  reason: '',
  source: 'user (typed)',
  readOnly: false,
  confined: false,
};

/** The one way to run a tool: validate, pre-hooks, permission, checkpoint, execute, post-hooks, mask, cap, audit. */
export class ToolPipeline {
  readonly running = new RunningCalls();
  readonly #stages: PipelineStages;
  readonly #approver: Approver;
  readonly #audit: AuditQueue;

  constructor(stages: PipelineStages) {
    this.#stages = stages;
    this.#audit = new AuditQueue(stages.audit);
    this.#approver = new Approver(stages.permissions, stages.secrets, stages.hooks);
  }

  async run(call: ToolCall, context: CallContext): Promise<CallOutcome> {
    return this.finish(await this.admit(call, context), context);
  }

  /** The stages up to the verdict, which tells a batch whether the call may run beside others. */
  async admit(asked: ToolCall, context: CallContext, refusal?: string, early?: EarlyRead): Promise<Admitted> {
    const call = this.#stages.tools.realCall(asked);
    const { name } = asked;
    let stop: Stop | undefined;
    try {
      context.signal.throwIfAborted();
      if (refusal) throw new Refusal(`This call did not run. ${refusal}`, 'hook');
      let prepared = early?.prepared ?? (await this.#prepare(call, context));
      if (context.byUser) {
        // The verdict does not count, but on the way to it the masker learns the secrets that the call may show.
        await this.#stages.permissions.judge(
          { tool: call.name, input: call.input, access: prepared.access },
          context.scope,
        );
        return { call, name, prepared, verdict: BY_USER, readOnly: false };
      }

      const { value: pending, halt } = await this.#stages.hooks('beforeTool', { call }, context);
      if (halt?.action === 'stop') stop = halt;
      if (halt) throw new Refusal(halt.reason, `hook ${halt.by}`);
      if (pending.call !== call) prepared = await this.#prepare(pending.call, context);
      // Leave to read a protected path rests on a mode or a grant, which the person may have taken back since.
      const stillHolds = early?.prepared === prepared && early.verdict.risk === 'safe' && !pending.permission;
      const verdict = stillHolds ? early.verdict : await this.#approver.judge({ ...pending, prepared }, context);
      return { ...pending, name, prepared, verdict, readOnly: verdict.readOnly, early };
    } catch (error) {
      return { call, name, error, stop, readOnly: !stop };
    }
  }

  /** The other stages. A failure of any becomes a result for the model. */
  async finish(admitted: Admitted, context: CallContext): Promise<CallOutcome> {
    const { secrets } = this.#stages;
    const { scope } = context;
    const { call, name } = admitted;
    let title = secrets.mask('prepared' in admitted ? admitted.prepared.title : call.name);
    if (!context.quiet) scope.emit({ type: 'tool_start', call: maskCall(call, secrets), title });

    const executed: Executed =
      'error' in admitted
        ? { ...this.#failed(call, admitted.error, context), stop: admitted.stop }
        : await this.running.track({ callId: call.id, title }, context.signal, (control) =>
            this.#execute(admitted, context, control),
          );

    const { result, audit, changed, stop } = executed;
    if (executed.title) title = secrets.mask(executed.title);
    const text = this.presentable(result.text, scope);
    const isError = result.isError ?? false;
    result.onDelivered?.();
    this.#audit.add(
      { sessionId: scope.sessionId, agent: scope.id, callId: call.id, tool: call.name, title, isError, ...audit },
      scope,
      changed,
    );
    return {
      message: { role: 'tool', callId: call.id, name, content: [textPart(text), ...(result.images ?? [])], isError },
      display: { title, ...maskDeep({ details: result.details, output: executed.output }, secrets) },
      stop: stop ?? (result.final ? { action: 'stop', outcome: 'done', reason: text } : undefined),
    };
  }

  /**
   * Starts a call that only reads files and needs no approval, ahead of its turn. Nothing of it is shown
   * or kept until it has passed every stage, so a hook can still refuse it.
   */
  async startEarly(asked: ToolCall, context: CallContext): Promise<EarlyRead | undefined> {
    const call = this.#stages.tools.realCall(asked);
    const prepared = await this.#prepare(call, context).catch(() => undefined);
    if (!prepared?.access.length || prepared.access.some((access) => access.kind !== 'read')) return undefined;
    const verdict = await this.#approver.judge({ call, prepared }, context).catch(() => undefined);
    if (verdict?.decision !== 'allow') return undefined;
    const result = this.running.track({ callId: call.id, title: call.name }, context.signal, (control) =>
      prepared.run({
        callId: call.id,
        ...control,
        confined: verdict.confined,
        onOutput() {},
        authorize: () => Promise.reject(),
      }),
    );
    return { call, prepared, verdict, result: result.catch(() => undefined) };
  }

  /** The permission stage alone, for a call that an external agent carries out itself. Throws a `Refusal`. */
  async authorize(candidate: Candidate, context: HookContext): Promise<Approval> {
    return this.#approver.approve(candidate, await this.#approver.judge(candidate, context), context);
  }

  /** A result as it is logged: masked and capped. */
  presentable(text: string, scope: AgentScope): string {
    const { scrub, home } = this.#stages;
    return capResult(scrub(text || '(no output)', scope), scope.model, home);
  }

  /** Waits for the audit records whose checkpoints are still being taken. */
  async settle(): Promise<void> {
    await this.#audit.settle();
  }

  async #prepare(call: ToolCall, { scope, signal }: CallContext): Promise<PreparedCall> {
    if (call.malformed) throw new ToolError(`Invalid arguments for ${call.name}, so it did not run: ${call.malformed}`);
    const tool = await this.#stages.tools.find(call.name, scope, signal);
    return tool.prepare(parseInput(tool, call.input), scope);
  }

  async #execute(asked: Runnable, { scope, byUser }: CallContext, control: CallControl): Promise<Executed> {
    const context = { scope, signal: control.signal };
    let approval: Approval;
    try {
      const prepareAnother = (call: ToolCall): Promise<PreparedCall> => this.#prepare(call, context);
      approval = await this.#approver.approve({ ...asked, prepareAnother }, asked.verdict, context);
    } catch (error) {
      return this.#failed(asked.call, error, context);
    }
    const permitted = approval.rewritten ?? asked;
    const { call, prepared, verdict } = permitted;
    const { title } = prepared;

    const audit = { decision: 'allowed', by: approval.by, confined: approval.confined } as const;
    let checkpoint: Checkpoint | undefined;
    let result: ToolResult;
    try {
      const step = { callId: call.id, access: prepared.access };
      if (!verdict.readOnly && !byUser) checkpoint = await this.#stages.checkpoints.begin(step, scope, control.signal);
      control.signal.throwIfAborted();
      const early = asked.early?.prepared === prepared ? await asked.early.result : undefined;
      result = early ?? (await this.#invoke(permitted, approval, scope, control));
    } catch (error) {
      result = this.#failed(call, error, context).result;
    }
    if (byUser || control.signal.aborted) return { result, audit, title, changed: checkpoint?.end() };

    const paths = (kind: 'read' | 'write'): string[] =>
      prepared.access.flatMap((access) => (access.kind === kind ? access.path : []));
    const finished = { call, result, read: paths('read'), written: paths('write'), named: verdict.named };
    // What a hook does to the files, such as formatting them, is undone with the call.
    let changed: Promise<string[]> | undefined;
    const { value, halt } = await this.#stages.hooks('afterTool', finished, context).finally(() => {
      changed = checkpoint?.end();
    });
    result = halt ? { ...value.result, text: `${value.result.text}\n\n${halt.reason}` } : value.result;
    return { result, audit, title, changed, stop: halt?.action === 'stop' ? halt : undefined };
  }

  async #invoke(
    { call, prepared, verdict }: Permitted,
    approval: Approval,
    scope: AgentScope,
    control: CallControl,
  ): Promise<ToolResult> {
    const context = { scope, signal: control.signal };
    const masker = this.#stages.secrets.stream();
    const show = (text: string): void => {
      if (text) scope.emit({ type: 'tool_output', callId: call.id, text });
    };
    const work = prepared.run({
      callId: call.id,
      ...control,
      confined: approval.confined,
      readOnly: verdict.readOnly,
      amended: approval.amended,
      onOutput: (text) => show(masker.push(text)),
      authorize: async (access) => {
        await this.authorize({ call, prepared: { title: prepared.title, access: [access] } }, context);
      },
    });
    return untilStopped(work, control.signal).finally(() => show(masker.flush()));
  }

  #failed(call: ToolCall, error: unknown, { scope, signal }: HookContext): Executed {
    const text = signal.aborted ? 'The user stopped this call before it finished.' : messageOf(error);
    const result = { text, isError: true };
    const output = error instanceof ToolError && !signal.aborted ? error.shown : undefined;
    if (!(error instanceof Refusal)) {
      const expected = signal.aborted || error instanceof ToolError || error instanceof UserError;
      if (!expected) scope.emit({ type: 'fault', stack: stackOf(error) });
      const audit = signal.aborted
        ? ({ decision: 'denied', by: 'user (stop)' } as const)
        : ({ decision: 'invalid', by: 'tongs' } as const);
      return { result, output, audit: { ...audit, confined: false } };
    }
    const { by, wantedRules } = error;
    const { secrets } = this.#stages;
    const shown = {
      call: maskCall(call, secrets),
      reason: secrets.mask(text),
      rules: (wantedRules ?? []).map((rule) => secrets.maskKnown(rule)),
    };
    scope.emit({ type: 'tool_denied', ...shown, unanswered: wantedRules !== undefined });
    return { result, output, audit: { decision: 'denied', by, confined: false } };
  }
}
