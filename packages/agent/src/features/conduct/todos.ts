import { type Conversation, defineTool, type Todo, type Tool } from '@tongs/foundation';
import * as z from 'zod';

const STATE = 'todos';

export const todosOf = (conversation: Conversation): Todo[] => conversation.state<Todo[]>(STATE) ?? [];

export const openTodos = (conversation: Conversation): Todo[] =>
  todosOf(conversation).filter((todo) => todo.status !== 'done');

/** Models know the word `completed` from other agents. */
const status = z.preprocess(
  (word) => (word === 'completed' ? 'done' : word),
  z.enum(['pending', 'in_progress', 'done']),
);

export function todoTool(description: string): Tool {
  return defineTool({
    name: 'todo',
    description,
    input: z.object({
      todos: z.array(z.object({ text: z.string(), status })),
    }),
    otherNames: { content: 'text', step: 'text', plan: 'todos', activeForm: null, id: null, priority: null },
    prepare: ({ todos }, scope) => ({
      title: 'Update todos',
      access: [],
      async run() {
        scope.conversation.setState(STATE, todos);
        scope.emit({ type: 'status', status: { todos } });
        const open = openTodos(scope.conversation).length;
        return { text: `${open} of ${todos.length} open.`, details: { kind: 'todos', todos } };
      },
    }),
  });
}
