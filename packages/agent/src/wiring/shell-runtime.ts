import { type HookContext, MAIN_AGENT, type Task, ToolError } from '@tongs/foundation';
import { localExecutor, ptyExecutor } from '@tongs/task/executors';
import { TaskManager, tasksCommand } from '@tongs/task/tasks';
import type { Host } from './host.ts';

export type ShellRuntime = ReturnType<typeof startShellRuntime>;

/** The part of the shell feature that loads with the first command. */
export function startShellRuntime({ workspace, childEnv, secrets, main, events, text }: Host) {
  const shell = { name: () => workspace.settings.shell, env: childEnv };
  const ending = ({ id, state, command }: Task, byUser: boolean): string =>
    text('reminders/task-ended', { id, state, byUser, command: command.slice(0, 200) });

  const tasks = new TaskManager({
    home: workspace.home,
    secrets,
    async executorFor({ confined, terminal }) {
      if (confined) throw new ToolError('There is no sandbox, so the command did not run.');
      return terminal ? ptyExecutor(shell) : localExecutor(shell);
    },
    onCount: (running) => main.emit({ type: 'status', status: { tasks: running } }),
    onUnseenEnd(task) {
      task.request.scope.note(ending(task, false));
      main.emit({ type: 'notice', level: 'info', text: `Task ${task.id} ${task.state}.` });
    },
  });
  events.subscribe((event) => {
    if (event.type === 'run_end' && event.agent !== MAIN_AGENT) void tasks.stopAll(event.agent);
  });

  return {
    tasks,
    tasksCommand: (args: string, context: HookContext) =>
      tasksCommand(args, {
        ...context,
        tasks,
        mask: (raw) => secrets.mask(raw),
        onStopped: (task) => task.request.scope.note(ending(task, true)),
      }),
    close: () => tasks.stopAll(),
  };
}
