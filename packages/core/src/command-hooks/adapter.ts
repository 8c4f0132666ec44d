import { basename } from 'node:path';
import { type AgentHook, type AgentScope, type Block, type Stop, type ToolCall, textOf } from '@tongs/foundation';
import type { Answer } from './answer.ts';
import type { HookDispatcher } from './dispatcher.ts';
import { responseOf, type ToolView, textOfResponse } from './tool-views.ts';

const MAX_STOP_BLOCKS = 8;

function haltOf({ stop, block }: Answer): Block | Stop | undefined {
  if (stop) return { action: 'stop', reason: stop };
  return block ? { action: 'block', reason: block } : undefined;
}

const withInput = (call: ToolCall, { updatedInput }: Answer): ToolCall =>
  updatedInput ? { ...call, input: updatedInput } : call;

function tell(scope: AgentScope, ...texts: (string | undefined)[]): void {
  for (const text of texts) if (text) scope.note(text);
}

/** Claude Code's events and answers, as an agent hook. */
export function adaptHooks(hooks: HookDispatcher): AgentHook {
  const stopBlocks = new WeakMap<AgentScope, number>();
  const worktrees = new Set<number>();
  let openSession: string | undefined;

  return {
    name: 'command hooks',

    async onOpen({ source }, context) {
      if (source === 'rewind') return undefined;
      const previous = openSession;
      openSession = context.scope.sessionId;
      if (previous) {
        const reason = source === 'clear' ? 'clear' : 'resume';
        await hooks.fire('SessionEnd', { session_id: previous, reason }, context, reason);
      }
      const answer = await hooks.fire('SessionStart', { source, model: context.scope.model.id }, context, source);
      tell(context.scope, answer.plain, answer.context);
      if (answer.block) context.scope.emit({ type: 'notice', level: 'warning', text: answer.block });
      return undefined;
    },

    async beforeAgent({ text }, context) {
      const { scope } = context;
      const { id, root, parent } = scope.tree;
      // Before the first work in it, so that the hook can set it up.
      if (parent && !scope.conversation.messages.length && !worktrees.has(id) && worktrees.add(id)) {
        const halt = haltOf(await hooks.fire('WorktreeCreate', { name: basename(root), worktree_path: root }, context));
        if (halt) return halt;
      }
      if (scope.parent) {
        tell(scope, (await hooks.fire('SubagentStart', {}, context, scope.definition.id)).context);
        return undefined;
      }
      const answer = await hooks.fire('UserPromptSubmit', { prompt: text }, context);
      const halt = haltOf(answer);
      if (!halt) tell(scope, answer.plain, answer.context);
      return halt;
    },

    async beforeTool(pending, context) {
      const answer = await hooks.fireForTool('PreToolUse', pending.call, context);
      tell(context.scope, answer.context);
      const halt = haltOf(answer);
      if (halt) return halt;
      const call = withInput(pending.call, answer);
      // A guard that broke has approved nothing, so a person decides.
      const doubt = answer.broken ?? answer.ask;
      if (doubt) return { action: 'modify', value: { call, permission: { decision: 'ask', reason: doubt } } };
      const allowed = answer.allow ? ({ decision: 'allow', reason: answer.allow } as const) : undefined;
      return { action: 'modify', value: { call, permission: pending.permission ?? allowed } };
    },

    async onPermission(pending, context) {
      const answer = await hooks.fireForTool('PermissionRequest', pending.call, context);
      const halt = haltOf(answer);
      if (halt || !answer.allow || answer.broken) return halt;
      return {
        action: 'modify',
        value: { call: withInput(pending.call, answer), permission: { decision: 'allow', reason: answer.allow } },
      };
    },

    async afterTool(finished, context) {
      const { call, result } = finished;
      const answer = result.isError
        ? await hooks.fireForTool('PostToolUseFailure', call, context, () => ({ error: result.text }))
        : await hooks.fireForTool('PostToolUse', call, context, (view: ToolView) => ({
            tool_response: responseOf(view, result),
          }));
      if (answer.stop) return haltOf(answer);
      const output = answer.updatedOutput === undefined ? result.text : textOfResponse(answer.updatedOutput);
      // Added to the result rather than blocking, so that a replaced output stays replaced.
      const text = [output, answer.block, answer.context].filter(Boolean).join('\n\n');
      return text === result.text
        ? undefined
        : { action: 'modify', value: { ...finished, result: { ...result, text } } };
    },

    async afterAgent({ reply, continuations }, context) {
      const { scope } = context;
      const blocks = continuations ? (stopBlocks.get(scope) ?? 0) : 0;
      const fields = { stop_hook_active: blocks > 0, last_assistant_message: textOf(reply) };
      const answer = scope.parent
        ? await hooks.fire('SubagentStop', fields, context, scope.definition.id)
        : await hooks.fire('Stop', fields, context);
      stopBlocks.set(scope, answer.block ? blocks + 1 : blocks);
      if (answer.stop || !answer.block || blocks < MAX_STOP_BLOCKS) return haltOf(answer);
      const text = `A Stop hook kept the agent going ${MAX_STOP_BLOCKS} times and is overruled. It said: ${answer.block}`;
      scope.emit({ type: 'notice', level: 'warning', text });
      return undefined;
    },

    async beforeCompact({ trigger, focus = '' }, context) {
      return haltOf(await hooks.fire('PreCompact', { trigger, custom_instructions: focus }, context, trigger));
    },

    async afterCompact({ trigger, summary }, context) {
      await hooks.fire('PostCompact', { trigger, compact_summary: summary }, context, trigger);
      if (context.scope.parent) return undefined;
      const answer = await hooks.fire('SessionStart', { source: 'compact' }, context, 'compact');
      tell(context.scope, answer.plain, answer.context);
      return undefined;
    },
  };
}
