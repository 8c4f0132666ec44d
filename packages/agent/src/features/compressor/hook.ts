import {
  type AgentHook,
  type AgentScope,
  externalKind,
  type HookContext,
  ModelError,
  type ModelInfo,
  messageOf,
} from '@tongs/foundation';
import { contextTokens } from '@tongs/foundation/tokenizer';
import type { Compressor } from './compressor.ts';
import { COMPACT_AT } from './state.ts';

const PREPARE_AT = 0.8;
const MAX_FAILURES = 2;
const MAX_OVERFLOWS = 2;

/** Decides when to compact. The compressor itself loads when the window first fills. */
export function compressorHook(load: () => Promise<Compressor>, usableOf: (model: ModelInfo) => number): AgentHook {
  const failures = new WeakMap<AgentScope, number>();
  const overflows = new WeakMap<AgentScope, number>();

  const measure = (scope: AgentScope): number => {
    // An external agent's context is its own, and the log says nothing of its size.
    if (externalKind(scope.definition)) return 0;
    const status = {
      contextTokens: contextTokens(scope.conversation, scope.model),
      usableTokens: usableOf(scope.model),
    };
    scope.emit({ type: 'status', status });
    return status.contextTokens / status.usableTokens;
  };
  const gaveUp = (scope: AgentScope): boolean => (failures.get(scope) ?? 0) >= MAX_FAILURES;

  /** Returns why it failed, if it did. */
  const compact = async (
    context: HookContext,
    shrinkTo?: number,
  ): Promise<{ reason: string; final: boolean } | undefined> => {
    const compressor = await load();
    try {
      await compressor.compact(context, { trigger: 'auto', shrinkTo });
      failures.delete(context.scope);
      return undefined;
    } catch (error) {
      if (context.signal.aborted) throw error;
      failures.set(context.scope, (failures.get(context.scope) ?? 0) + 1);
      const final = error instanceof (await import('./compressor.ts')).NoRoomError;
      return {
        final,
        reason: final ? messageOf(error) : `Compacting failed, and the history is unchanged. ${messageOf(error)}`,
      };
    }
  };

  return {
    name: 'compressor',
    onOpen: (_, { scope }) => void measure(scope),
    beforeAgent(_, { scope }) {
      failures.delete(scope);
      return void overflows.delete(scope);
    },
    afterTurn: (_, { scope }) => void overflows.delete(scope),

    async beforeTurn(_, context) {
      const { scope } = context;
      const share = measure(scope);
      if (share < PREPARE_AT || (share < 1 && gaveUp(scope))) return undefined;
      if (share < COMPACT_AT) return void (await load()).prepare(scope);
      const failure = await compact(context);
      if (!failure) return undefined;
      if (failure.final || share >= 1) return { action: 'stop', outcome: 'failed', reason: failure.reason };
      return void scope.emit({ type: 'notice', level: 'warning', text: failure.reason });
    },

    async afterAgent(_, { scope }) {
      if (measure(scope) < PREPARE_AT || gaveUp(scope)) return undefined;
      // Only a person will send another message, and the cache is warm now.
      if (scope.parent) (await load()).discard(scope.conversation);
      else if (scope.attended) (await load()).prepare(scope);
      return undefined;
    },

    async onError({ error }, context) {
      const { scope } = context;
      const attempt = (overflows.get(scope) ?? 0) + 1;
      if (!(error instanceof ModelError) || error.kind !== 'overflow' || attempt > MAX_OVERFLOWS) return undefined;
      overflows.set(scope, attempt);
      // The real window is smaller than we thought, by an unknown amount.
      const failure = await compact(context, contextTokens(scope.conversation, scope.model) / 2);
      const value = failure
        ? { error: new ModelError('overflow', `${error.message} ${failure.reason}`), retry: false }
        : { error, retry: true };
      return { action: 'modify', value };
    },
  };
}
