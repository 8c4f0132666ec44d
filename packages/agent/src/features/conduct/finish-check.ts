import type { AgentHook, AgentScope, RenderText } from '@tongs/foundation';
import { openTodos } from './todos.ts';

const CODE =
  /\.([cm]?[jt]sx?|vue|svelte|py|rb|php|pl|lua|r|jl|go|rs|zig|swift|dart|java|kts?|scala|cs|fs|[ch](c|pp|xx)?|mm?|exs?|erl|hs|ml|clj|sh|sql)$/i;

interface Progress {
  unverified?: boolean;
  reminded?: boolean;
}

/** Reminds the model, once for each message of the user, of open todos and of code that it changed and never ran. */
export function finishCheck(text: RenderText): AgentHook {
  const progress = new WeakMap<AgentScope, Progress>();
  const update = (scope: AgentScope, change: Progress): undefined =>
    void progress.set(scope, { ...progress.get(scope), ...change });
  return {
    name: 'finish check',
    beforeAgent: (_, { scope }) => void progress.delete(scope),
    // Trying counts: a model whose command was denied can do no more.
    beforeTool: ({ call }, { scope }) => (call.name === 'bash' ? update(scope, { unverified: false }) : undefined),
    afterTool({ result, written }, { scope }) {
      if (!result.isError && written.some((path) => CODE.test(path))) update(scope, { unverified: true });
      return undefined;
    },
    afterAgent(_, { scope }) {
      const { reminded, unverified: edited = false } = progress.get(scope) ?? {};
      const unverified = edited && Boolean(scope.conversation.prefix?.tools.some((tool) => tool.name === 'bash'));
      const todos = scope.mode === 'plan' ? [] : openTodos(scope.conversation);
      if (reminded || !(unverified || todos.length)) return undefined;
      update(scope, { reminded: true });
      const what = unverified ? 'check its change' : 'settle its open todos';
      if (scope.attended && !scope.parent)
        scope.emit({ type: 'notice', level: 'info', text: `Before it finishes, the model is asked to ${what}.` });
      return { action: 'block', reason: text('reminders/finish-check', { unverified, todos }) };
    },
  };
}
