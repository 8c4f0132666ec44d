import type { AgentHook } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';
import { cancelCommand } from './cancel.ts';
import { circling } from './circling.ts';
import { circumstances } from './circumstances.ts';
import { finishCheck } from './finish-check.ts';
import { loopDetection } from './loop-detection.ts';
import { todosOf, todoTool } from './todos.ts';
import { turnLimit } from './turn-limit.ts';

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
    hooks: [
      turnLimit(options.maxTurns),
      loopDetection(text),
      circling(text),
      circumstances(text),
      finishCheck(text),
      showTodos,
    ],
  };
};
