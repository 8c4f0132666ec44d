import type { AgentHook } from '@tongs/foundation';
import { circumstances } from '../hooks/circumstances.ts';
import { finishCheck } from '../hooks/finish-check.ts';
import { loopDetection } from '../hooks/loop-detection.ts';
import { turnLimit } from '../hooks/turn-limit.ts';
import { cancelCommand } from '../steering/cancel.ts';
import { todosOf, todoTool } from '../todos/todos.ts';
import type { Feature } from './host.ts';

const showTodos: AgentHook = {
  name: 'todos',
  onOpen: (_, { scope }) => void scope.emit({ type: 'status', status: { todos: todosOf(scope.conversation) } }),
};

/** What keeps a run on course. */
export const conduct: Feature = ({ text, options, pipeline }) => {
  const tools = [todoTool(text('tools/todo'))];
  return {
    tools: () => tools,
    slashCommands: () => [cancelCommand(pipeline.running)],
    hooks: [turnLimit(options.maxTurns), loopDetection(text), circumstances(text), finishCheck(text), showTodos],
  };
};
