import {
  type AgentScope,
  type Conversation,
  type Gateway,
  type HookContext,
  type Message,
  type ModelInfo,
  UserError,
} from '@tongs/foundation';
import { contextTokens, estimateTokens } from '@tongs/foundation/tokenizer';
import type { RunHooks } from '../../loop/hooks.ts';
import { requestOf } from '../../thread/runner.ts';
import { type RebuildParts, type Rebuilt, rebuild, summaryPart } from './rebuild.ts';
import { COMPACT_AT, carriedOver, carryOver } from './state.ts';
import { summarise } from './summarise.ts';
import { withoutUsage } from './tail.ts';

export interface CompressorParts extends RebuildParts {
  gateway: Gateway;
  hooks: RunHooks;
  usable(model: ModelInfo): number;
  smallModel(): Promise<ModelInfo | undefined>;
  lifetime: AbortSignal;
}

/** A summary that is being written, or is ready. It holds as long as `last` is still the message before `covered`. */
interface Draft {
  covered: number;
  last: Message | undefined;
  focus?: string;
  summary: Promise<string>;
  failed?: boolean;
  cancel(): void;
}

/** No summary can help, so trying again is pointless. */
export class NoRoomError extends UserError {}

export class Compressor {
  readonly #parts: CompressorParts;
  readonly #drafts = new WeakMap<Conversation, Draft>();

  constructor(parts: CompressorParts) {
    this.#parts = parts;
  }

  /** Starts the summary in the background, so that the compaction will not have to wait for it. */
  prepare(scope: AgentScope): void {
    if (scope.conversation.messages.length > 2 && this.#room(scope) > 0) this.#draft(scope);
  }

  discard(conversation: Conversation): void {
    this.#drafts.get(conversation)?.cancel();
    this.#drafts.delete(conversation);
  }

  /**
   * Replaces the history by a summary and the recent turns, and returns the summary. On any failure the
   * history is as it was. `shrinkTo` bounds the result where the provider has refused the present size.
   */
  async compact(
    context: HookContext,
    { trigger, focus, shrinkTo }: { trigger: 'auto' | 'manual'; focus?: string; shrinkTo?: number },
  ): Promise<string> {
    const { scope } = context;
    const { conversation } = scope;
    if (this.#room(scope) <= 0) throw this.#noRoom(scope);
    if (!conversation.messages.some((message) => message.role === 'assistant') && conversation.messages.length <= 2) {
      throw trigger === 'manual' ? new UserError('There is nothing to compact yet.') : this.#noRoom(scope);
    }
    const before = await this.#parts.hooks('beforeCompact', { trigger, focus }, context);
    if (before.halt) throw new UserError(`The hook "${before.halt.by}" blocked the compaction: ${before.halt.reason}`);

    const used = contextTokens(conversation, scope.model);
    scope.emit({ type: 'progress', id: 'compaction', text: 'Compacting the conversation' });
    try {
      const { summary, messages, requests } = await this.#shrink(context, before.value.focus, shrinkTo);
      context.signal.throwIfAborted();
      carryOver(conversation, { summary, requests });
      conversation.append({ kind: 'compaction', messages });
      const now = contextTokens(conversation, scope.model);
      scope.emit({ type: 'status', status: { contextTokens: now } });
      scope.emit({ type: 'notice', level: 'info', text: `Compacted the conversation from ${used} to ${now} tokens.` });
      await this.#parts.hooks('afterCompact', { trigger, summary }, context);
      return summary;
    } finally {
      this.discard(conversation);
      scope.emit({ type: 'progress', id: 'compaction' });
    }
  }

  /** Puts the person's version of the summary in its place. */
  amend(scope: AgentScope, summary: string): void {
    const { conversation } = scope;
    const [head, ...tail] = conversation.messages;
    if (head?.role !== 'user') return;
    const content = [summaryPart(summary, scope, this.#parts), ...head.content.slice(1)];
    carryOver(conversation, {
      requests: carriedOver(conversation)?.requests ?? [],
      summary: this.#parts.scrub(summary, scope),
    });
    conversation.append({ kind: 'compaction', messages: [{ ...head, content }, ...tail.map(withoutUsage)] });
  }

  /** Two attempts: the draft with the recent turns, then a summary of everything with as little else as can be. */
  async #shrink(
    context: HookContext,
    focus?: string,
    shrinkTo = Number.POSITIVE_INFINITY,
  ): Promise<Rebuilt & { summary: string }> {
    const { scope, signal } = context;
    const room = Math.min(this.#room(scope), Math.max(shrinkTo, 1000));
    if (this.#drafts.get(scope.conversation)?.failed) this.discard(scope.conversation);
    for (const tight of [false, true]) {
      if (tight && this.#draft(scope, focus).covered < scope.conversation.messages.length)
        this.discard(scope.conversation);
      const { covered, summary: written, cancel } = this.#draft(scope, focus);
      signal.throwIfAborted();
      signal.addEventListener('abort', cancel);
      const summary = await written.finally(() => signal.removeEventListener('abort', cancel));
      const rebuilt = await rebuild(scope, { summary, covered, room, tight }, this.#parts);
      if (rebuilt.tokens < this.#room(scope)) return { ...rebuilt, summary };
    }
    throw this.#noRoom(scope);
  }

  #draft(scope: AgentScope, focus?: string): Draft {
    const { conversation, model } = scope;
    const known = this.#drafts.get(conversation);
    if (known && known.focus === focus && conversation.messages[known.covered - 1] === known.last) return known;
    known?.cancel();

    const { gateway, text, lifetime } = this.#parts;
    const controller = new AbortController();
    const cancel = (): void => controller.abort();
    lifetime.addEventListener('abort', cancel);
    const request = requestOf(scope);
    const fits = contextTokens(conversation, model) < model.contextWindow - model.maxOutput;
    const budget = Math.max(150, Math.min(6000, this.#room(scope) / 6));
    const summary = this.#parts
      .smallModel()
      .then((smallModel) => summarise({ request, fits, smallModel, budget, focus }, gateway, text, controller.signal))
      .then((written) => this.#parts.scrub(written, scope))
      .finally(() => lifetime.removeEventListener('abort', cancel));
    const draft: Draft = { covered: request.messages.length, last: request.messages.at(-1), focus, summary, cancel };
    // A failed draft is tried again only when it is needed.
    summary.catch(() => {
      draft.failed = true;
    });
    this.#drafts.set(conversation, draft);
    return draft;
  }

  #fixedTokens({ conversation, model }: AgentScope): { system: number; tools: number } {
    const { system = [], tools = [] } = conversation.prefix ?? {};
    return {
      system: estimateTokens(system.join('\n'), model.family),
      tools: estimateTokens(JSON.stringify(tools), model.family),
    };
  }

  /** The tokens that messages may take before the next compaction. */
  #room(scope: AgentScope): number {
    const { system, tools } = this.#fixedTokens(scope);
    return this.#parts.usable(scope.model) * COMPACT_AT - system - tools;
  }

  #noRoom(scope: AgentScope): NoRoomError {
    const { system, tools } = this.#fixedTokens(scope);
    const messages = Math.max(0, contextTokens(scope.conversation, scope.model) - system - tools);
    return new NoRoomError(
      `The context window is full, and compacting cannot free enough of it. Of ${this.#parts.usable(scope.model)} usable tokens, ` +
        `the system prompt and instructions take ${system}, the tools ${tools} and the messages ${messages}. ` +
        'Shorten the largest, or raise --context-window or the maxContext setting.',
    );
  }
}
