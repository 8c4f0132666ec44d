import { type HookContext, MAIN_AGENT, type Task } from '@tongs/foundation';
import { TaskManager, tasksCommand } from '@tongs/task/tasks';
import type { Host } from '../../host/host.ts';
import { wireExecutors } from './executors.ts';

export type ShellRuntime = ReturnType<typeof startShellRuntime>;

/** The part of the shell feature that loads with the first command. */
export function startShellRuntime(host: Host) {
  const { workspace, secrets, main, events, text, checkpoints, lifetime } = host;
  const executors = wireExecutors(host);
  const ending = ({ id, state, command }: Task, byUser: boolean): string =>
    text('reminders/task-ended', { id, state, byUser, command: command.slice(0, 200) });

  const tasks = new TaskManager({
    home: workspace.home,
    secrets,
    executorFor: executors.executorFor,
    onCount(running) {
      main.emit({ type: 'status', status: { tasks: running } });
      // A look that fails here is taken, and reported, before the next command or undo.
      checkpoints.setTasksRunning(running > 0, lifetime).catch(() => {});
    },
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
    executors,
    tasksCommand: (args: string, context: HookContext) =>
      tasksCommand(args, {
        ...context,
        tasks,
        mask: (raw) => secrets.mask(raw),
        onStopped: (task) => task.request.scope.note(ending(task, true)),
      }),
    async close() {
      await tasks.stopAll();
      await executors.close();
    },
  };
}
