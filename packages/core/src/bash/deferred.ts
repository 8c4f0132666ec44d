import type { DeferredTool, RenderText, Tasks } from '@tongs/foundation';

const NAMES = ['task_list', 'task_output', 'task_input', 'task_stop'] as const;

export const deferredTaskTools = (text: RenderText, tasks: () => Promise<Tasks>): DeferredTool[] =>
  NAMES.map((name) => ({
    name,
    async load() {
      const { taskTools } = await import('./task-tools.ts');
      return { name, description: text(`tools/${name}`), ...taskTools(await tasks())[name] };
    },
  }));
