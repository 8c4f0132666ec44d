import {
  type Checkpoints,
  type HookContext,
  type PendingCall,
  type Permissions,
  type PreparedCall,
  type Preview,
  type Secrets,
  type ToolCall,
  ToolError,
  type Verdict,
} from '@tongs/foundation';
import type { RunHooks } from '../loop/hooks.ts';
import { maskDeep } from './mask.ts';
import { leakIn, refusePlaceholders } from './secret-checks.ts';

export interface Approval {
  /** The rule, mode, hook or person that allowed the call. */
  by: string;
  confined: boolean;
  amended?: string;
  without?: string[];
  /** The call that a hook put in the place of the one that was asked about. */
  rewritten?: Permitted;
}

export class Refusal extends ToolError {
  readonly by: string;
  /** The rules that would have allowed the call, if it failed only because nobody could be asked. */
  readonly wantedRules?: string[];
  /** Why no flag would have allowed it. */
  readonly insisted?: string;

  constructor(
    message: string,
    by: string,
    { wantedRules, insisted, shown }: Pick<Refusal, 'wantedRules' | 'insisted' | 'shown'> = {},
  ) {
    super(message, shown);
    this.by = by;
    this.wantedRules = wantedRules;
    this.insisted = insisted;
  }
}

export interface Candidate extends PendingCall {
  prepared: Pick<PreparedCall, 'title' | 'access' | 'preview'>;
  /** Absent if the call is under way, and so cannot be changed. */
  prepareAnother?(call: ToolCall): Promise<PreparedCall>;
}

export type Permitted = PendingCall & { prepared: PreparedCall; verdict: Verdict };

/** The permission stage: turns a verdict into an approval or a `Refusal`, asking a person where it must. */
export class Approver {
  readonly #permissions: Permissions;
  readonly #secrets: Secrets;
  readonly #hooks: RunHooks;
  readonly #checkpoints: Checkpoints;
  #lastQuestion: Promise<unknown> = Promise.resolve();

  constructor(permissions: Permissions, secrets: Secrets, hooks: RunHooks, checkpoints: Checkpoints) {
    this.#checkpoints = checkpoints;
    this.#permissions = permissions;
    this.#secrets = secrets;
    this.#hooks = hooks;
  }

  async judge({ call, prepared, permission }: Candidate, { scope }: HookContext): Promise<Verdict> {
    const request = { tool: call.name, input: call.input, access: prepared.access };
    const verdict = await this.#permissions.judge(request, scope);
    if (verdict.decision !== 'deny') {
      refusePlaceholders(call, prepared.access);
      const leak = leakIn(call, prepared.access, this.#secrets);
      if (leak) throw new Refusal(leak, 'secrets');
    }
    if (!permission || verdict.decision === 'deny') return verdict;
    const needsPerson = permission.decision === 'ask';
    // No rule would spare a question that a hook forces.
    const offer = needsPerson ? undefined : verdict.offer;
    return verdict.needsPerson
      ? { ...verdict, offer }
      : { ...verdict, ...permission, source: 'hook', needsPerson, offer };
  }

  async approve(candidate: Candidate, verdict: Verdict, context: HookContext): Promise<Approval> {
    if (verdict.decision !== 'ask') return settled(verdict);
    // One question at a time: its answer may settle the next.
    const approval = this.#lastQuestion.then(() => this.#ask(candidate, context));
    this.#lastQuestion = approval.catch(() => {});
    return approval;
  }

  async #ask(candidate: Candidate, context: HookContext): Promise<Approval> {
    const { call, prepareAnother } = candidate;
    let verdict = await this.judge(candidate, context);
    if (verdict.decision !== 'ask') return settled(verdict);

    const { value, halt } = await this.#hooks('onPermission', { call }, context);
    if (halt) throw new Refusal(halt.reason, `hook ${halt.by}`);
    // A question that a hook has forced stays one.
    const permission = candidate.permission?.decision === 'ask' ? candidate.permission : value.permission;
    if (value.call === call) {
      if (permission && !verdict.needsPerson) verdict = await this.judge({ ...candidate, permission }, context);
    } else if (prepareAnother) {
      const other = { call: value.call, permission, prepared: await prepareAnother(value.call) };
      const rewritten = { ...other, verdict: await this.judge(other, context) };
      return { rewritten, ...(await this.#askPerson({ ...other, prepareAnother }, rewritten.verdict, context)) };
    }
    return this.#askPerson(candidate, verdict, context);
  }

  async #askPerson(candidate: Candidate, verdict: Verdict, context: HookContext): Promise<Approval> {
    const { call, prepared } = candidate;
    const { scope, signal } = context;
    if (verdict.decision !== 'ask') return settled(verdict);
    if (!scope.attended) throw unanswered(call, verdict, scope.mode === 'bypassPermissions');

    const { risk, offer } = verdict;
    const reason = `${verdict.reason} ${await this.#checkpoints.caveat(prepared.access, verdict, context)}`.trim();
    const subject = maskDeep(
      {
        title: prepared.title,
        reason,
        rules: offer?.label ? offer.rules : undefined,
        preview: await this.#preview(candidate, context),
      },
      this.#secrets,
    );
    const answer = await scope.ask(
      { kind: 'permission', callId: call.id, tool: call.name, risk, offer: offer?.label, ...subject },
      signal,
    );
    signal.throwIfAborted();
    if (!answer || answer.decision === 'deny') {
      const advice = answer?.note
        ? `They said: ${answer.note}`
        : 'Do not try it another way; ask what they want instead.';
      const shown = answer?.note ? `You declined: ${answer.note}` : 'You declined.';
      throw new Refusal(`The user denied this call, so it did not run. ${advice}`, 'user', { shown });
    }
    if (answer.input) return this.#rewrite(candidate, answer.input, context);
    if (answer.decision !== 'once' && offer?.label) this.#permissions.grant(offer.rules, answer.decision);
    return {
      by: `user (${answer.decision})`,
      confined: verdict.confined,
      amended: answer.amended,
      without: answer.without,
    };
  }

  /** The person's own version of a call needs no second question, but lifts no deny rule. */
  async #rewrite(
    { call, prepareAnother }: Candidate,
    input: ToolCall['input'],
    context: HookContext,
  ): Promise<Approval> {
    if (!prepareAnother)
      throw new Refusal('The user wanted to change this call, which is under way. It was refused.', 'user');
    const other = { call: { ...call, input }, prepared: await prepareAnother({ ...call, input }) };
    const verdict = await this.judge(other, context);
    return { ...settled(verdict), by: 'user (changed)', rewritten: { ...other, verdict } };
  }

  async #preview({ prepared }: Candidate, { scope }: HookContext): Promise<Preview | undefined> {
    try {
      return await prepared.preview?.();
    } catch (error) {
      // The error may quote the file, which the model must not see before the person agrees.
      const readable = prepared.access.every(
        (access) => !('path' in access) || this.#permissions.mayRead(access.path, scope),
      );
      if (readable) throw error;
      return undefined;
    }
  }
}

function settled({ decision, reason, source, confined }: Verdict): Approval {
  if (decision === 'deny') throw new Refusal(`Permission denied. ${reason}`, source);
  return { by: source, confined };
}

function unanswered(call: ToolCall, { reason, offer, source }: Verdict, isBypassing: boolean): Refusal {
  const insisted = !offer && (isBypassing || source === 'hook') ? reason : undefined;
  return new Refusal(
    `Permission denied: this ${call.name} call needs approval, and nobody can answer. ${reason} Go on without it, and say so.`,
    'nobody to ask',
    { wantedRules: offer?.rules ?? [], insisted, shown: `Nobody could be asked to approve it. ${reason}` },
  );
}
