import { setMaxListeners } from 'node:events';
import { mendInput, parseInput, type ToolRegistry } from '@tongs/core/registry';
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
  pathsOf,
  type Secrets,
  type Stop,
  stackOf,
  type Tool,
  type ToolCall,
  type ToolDisplay,
  ToolError,
  type ToolMessage,
  type ToolResult,
  textPart,
  UserError,
  type Verdict,
} from '@tongs/foundation';
import { orAbort, Slots } from '@tongs/foundation/waiting';
import type { RunHooks } from '../loop/hooks.ts';
import { type Approval, Approver, type Candidate, type Permitted, Refusal } from './approval.ts';
import { AuditQueue } from './audit-queue.ts';
import { type Admission, Call, type CallContext, untilStopped } from './call.ts';
import { capResult } from './cap.ts';
import { withChanges } from './changed.ts';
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

export interface CallOutcome {
  message: ToolMessage;
  display: ToolDisplay;
  stop?: Stop;
}

interface Executed {
  result: ToolResult;
  audit: Pick<AuditRecord, 'decision' | 'by' | 'confined'>;
  changed?: Promise<string[]>;
  stop?: Stop;
  /** The call that ran, which a hook may have changed. */
  prepared?: PreparedCall;
  /** A failure as the person reads it. */
  output?: string;
}

const READS_AT_ONCE = 8;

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
  /** The calls that are under way, so that the person can cancel one or send them to the background. */
  readonly running = new Set<Call>();
  readonly #stages: PipelineStages;
  readonly #approver: Approver;
  readonly #audit: AuditQueue;
  readonly #readers = new Slots(() => READS_AT_ONCE);

  constructor(stages: PipelineStages) {
    this.#stages = stages;
    this.#audit = new AuditQueue(stages.audit);
    this.#approver = new Approver(stages.permissions, stages.secrets, stages.hooks, stages.checkpoints);
  }

  async run(asked: ToolCall, context: CallContext): Promise<CallOutcome> {
    const call = this.open(asked, context);
    return this.finish(call, await this.admit(call));
  }

  /** Whoever opens a call has it finished, or ends it. */
  open(asked: ToolCall, context: CallContext): Call {
    // Each call of a reply listens to it.
    setMaxListeners(0, context.signal);
    return new Call(asked.name, this.#stages.tools.realCall(asked, context.scope.cwd), context, this.running);
  }

  /**
   * Starts a call that only reads files and needs no approval, ahead of its turn. Nothing of it is shown
   * or kept until it has passed every stage, so a hook can still refuse it. Resolves to whether it started.
   */
  async startEarly(call: Call): Promise<boolean> {
    const prepared = await this.#prepareAsked(call).catch(() => undefined);
    if (!prepared?.access.length || prepared.access.some((access) => access.kind !== 'read')) return false;
    const verdict = await this.#approver.judge({ call: call.real, prepared }, call).catch(() => undefined);
    if (verdict?.decision !== 'allow') return false;
    call.early = { call: call.real, prepared, verdict };
    void this.#invoke(call, call.early, verdict);
    return true;
  }

  /** The stages up to the verdict, which tells a batch whether the call may run beside others. */
  async admit(call: Call, refusal?: string): Promise<Admission> {
    const { early } = call;
    let stop: Stop | undefined;
    let prepared = early?.prepared;
    try {
      call.signal.throwIfAborted();
      if (refusal) throw new Refusal(`This call did not run. ${refusal}`, 'hook');
      prepared ??= await this.#prepareAsked(call);
      const { real } = call;
      if (call.isCheck) {
        const judged = await this.#approver.judge({ call: real, prepared }, call);
        const verdict =
          judged.decision === 'ask' ? { ...BY_USER, confined: judged.confined, readOnly: judged.readOnly } : judged;
        return { call: real, prepared, verdict };
      }
      if (call.byUser) {
        // The verdict does not count, but on the way to it the masker learns the secrets that the call may show.
        await this.#stages.permissions.judge(
          { tool: real.name, input: real.input, access: prepared.access },
          call.scope,
        );
        return { call: real, prepared, verdict: BY_USER };
      }

      const { value: pending, halt } = await this.#stages.hooks('beforeTool', { call: real }, call.context);
      if (halt?.action === 'stop') stop = halt;
      if (halt) throw new Refusal(halt.reason, `hook ${halt.by}`);
      if (pending.call !== real) prepared = await this.#prepare(pending.call, call);
      // Leave to read a protected path rests on a mode or a grant, which the person may have taken back since.
      const stillHolds = early?.prepared === prepared && early.verdict.risk === 'safe' && !pending.permission;
      const verdict = stillHolds ? early.verdict : await this.#approver.judge({ ...pending, prepared }, call);
      return { ...pending, prepared, verdict };
    } catch (error) {
      return { error, stop, prepared };
    }
  }

  /** The other stages. A failure of any becomes a result for the model. */
  async finish(call: Call, admission: Admission): Promise<CallOutcome> {
    const { secrets } = this.#stages;
    const { scope, name } = call;
    const shown = 'error' in admission ? call.real : admission.call;
    call.title = secrets.mask('error' in admission ? shown.name : admission.prepared.title);
    if (!call.quiet) scope.emit({ type: 'tool_start', call: maskCall(shown, secrets), title: call.title });

    const { result, audit, changed, stop, prepared, output }: Executed =
      'error' in admission
        ? { ...this.#failed(call, admission.error, admission), stop: admission.stop }
        : await this.#execute(call, admission);
    call.end(prepared);

    const title = prepared ? secrets.mask(prepared.title) : call.title;
    const text = this.presentable(result.text, scope);
    const isError = result.isError ?? false;
    result.onDelivered?.();
    this.#audit.add(
      { sessionId: scope.sessionId, agent: scope.id, callId: shown.id, tool: shown.name, title, isError, ...audit },
      scope,
      changed,
    );
    return {
      message: { role: 'tool', callId: shown.id, name, content: [textPart(text), ...(result.images ?? [])], isError },
      display: { title, ...maskDeep({ details: result.details, output }, secrets) },
      stop:
        stop ??
        (result.final
          ? { action: 'stop', outcome: 'done', reason: text, isAnswer: result.final === 'answer' }
          : undefined),
    };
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

  async #prepareAsked(call: Call): Promise<PreparedCall> {
    const tool = await this.#toolFor(call.real, call);
    call.real = { ...call.real, input: mendInput(tool, call.real.input) };
    return tool.prepare(parseInput(tool, call.real.input), call.scope);
  }

  async #prepare(call: ToolCall, context: CallContext): Promise<PreparedCall> {
    const tool = await this.#toolFor(call, context);
    return tool.prepare(parseInput(tool, call.input), context.scope);
  }

  async #toolFor(call: ToolCall, { scope, signal }: CallContext): Promise<Tool> {
    if (call.malformed) throw new ToolError(`Invalid arguments for ${call.name}, so it did not run: ${call.malformed}`);
    return this.#stages.tools.find(call.name, scope, signal);
  }

  async #execute(call: Call, admitted: Permitted): Promise<Executed> {
    const { scope, signal, byUser, context } = call;
    let approval: Approval;
    try {
      const prepareAnother = (other: ToolCall): Promise<PreparedCall> => this.#prepare(other, call);
      approval = await this.#approver.approve({ ...admitted, prepareAnother }, admitted.verdict, context);
    } catch (error) {
      return this.#failed(call, error, admitted);
    }
    const permitted = approval.rewritten ?? admitted;
    const { prepared, verdict } = permitted;
    const { access } = prepared;

    const audit = { decision: 'allowed', by: approval.by, confined: approval.confined } as const;
    let checkpoint: Checkpoint | undefined;
    let result: ToolResult;
    try {
      const step = { callId: call.real.id, access, named: verdict.named, confined: approval.confined, byUser };
      if (!verdict.readOnly) checkpoint = await this.#stages.checkpoints.begin(step, scope, signal);
      signal.throwIfAborted();
      call.passed.open();
      result = await this.#invoke(call, permitted, approval);
    } catch (error) {
      result = this.#failed(call, error, permitted).result;
    }
    if (byUser || call.isCheck || signal.aborted) {
      const changed = checkpoint && Promise.allSettled([call.windingDown]).then(checkpoint.end);
      return { result, audit, prepared, changed };
    }

    const paths = { read: pathsOf(access, 'read'), written: pathsOf(access, 'write'), named: verdict.named };
    const finished = { call: permitted.call, result, access, ...paths };
    // What a hook does to the files, such as formatting them, is undone with the call.
    let changed: Promise<string[]> | undefined;
    const { value, halt } = await this.#stages.hooks('afterTool', finished, context).finally(() => {
      changed = checkpoint?.end();
    });
    result = halt ? { ...value.result, text: `${value.result.text}\n\n${halt.reason}` } : value.result;
    if (scope.attended && !call.quiet) result = await withChanges(result, checkpoint, signal);
    return { result, audit, prepared, changed, stop: halt?.action === 'stop' ? halt : undefined };
  }

  /** The call's one run, whether this starts it or joins it. */
  #invoke(call: Call, permitted: Permitted, { confined, amended, without }: Omit<Approval, 'by'>): Promise<ToolResult> {
    const { prepared, verdict } = permitted;
    const { scope, signal, passed } = call;
    const work = async (): Promise<ToolResult> => {
      const masker = this.#stages.secrets.stream();
      const show = (text: string): void => {
        if (text && passed.isOpen) scope.emit({ type: 'tool_output', callId: call.real.id, text });
      };
      try {
        return await prepared.run({
          callId: call.real.id,
          signal,
          background: call.background.signal,
          confined,
          readOnly: verdict.readOnly,
          shown: verdict.shown,
          amended,
          without,
          onOutput: (text) => show(masker.push(text)),
          onInput: call.interactive ? (input) => void Object.assign(call, { input }) : undefined,
          windsDown: (windingDown) => void Object.assign(call, { windingDown }),
          authorize: async (access) => {
            await orAbort(passed.opened, signal);
            await this.authorize(
              { call: permitted.call, prepared: { title: prepared.title, access: [access] } },
              call.context,
            );
          },
        });
      } finally {
        show(masker.flush());
      }
    };
    const start = (): Promise<ToolResult> => untilStopped(work(), signal);
    // Such calls run side by side, and each may need a process.
    const takesTurns = verdict.readOnly && prepared.access.some(({ kind }) => kind === 'read' || kind === 'command');
    return call.run(prepared, takesTurns ? () => this.#readers.use(signal, start) : start);
  }

  #failed({ real, scope, signal }: Call, error: unknown, { call = real, prepared }: Partial<Permitted>): Executed {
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
    const { by, wantedRules, insisted } = error;
    const { secrets } = this.#stages;
    scope.emit({
      type: 'tool_denied',
      call: maskCall(call, secrets),
      reason: secrets.mask(text),
      rules: (wantedRules ?? []).map((rule) => secrets.maskKnown(rule)),
      unanswered: wantedRules !== undefined,
      insisted: insisted && secrets.mask(insisted),
      writes: prepared?.access.some(({ kind }) => kind === 'write'),
    });
    return { result, output, audit: { decision: 'denied', by, confined: false } };
  }
}
