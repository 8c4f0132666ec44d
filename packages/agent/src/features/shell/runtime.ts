import { type HookContext, MAIN_AGENT } from '@tongs/foundation';
import { TaskManager, tasksCommand } from '@tongs/task/tasks';
import type { Host } from '../../host/host.ts';
import { turnLimitOf } from '../conduct/turn-limit.ts';
import { wireExecutors } from './executors.ts';
import { TaskEndings } from './task-endings.ts';

export type ShellRuntime = ReturnType<typeof startShellRuntime>;

/** The part of the shell feature that loads with the first command. */
export function startShellRuntime(host: Host) {
  const { workspace, options, secrets, main, events, text, checkpoints, lifetime } = host;
  const executors = wireExecutors(host);
  const inform = (words: string): void => main.emit({ type: 'notice', level: 'info', text: words });
  const isAlone = (): boolean => options.job?.isWatched() === false;
  const endings = new TaskEndings({
    tasks: () => tasks.list(),
    text,
    canWake: (scope) => scope === main && main.attended && options.wake !== false && !isAlone(),
    wake: () => main.emit({ type: 'wake' }),
    turnLimit: (scope) => turnLimitOf(scope, options.maxTurns),
    isLastRun: () => !!options.oneRun || isAlone(),
    kept: !!options.keepTasks,
  });

  const tasks: TaskManager = new TaskManager({
    home: workspace.home,
    secrets,
    executorFor: executors.executorFor,
    onCount(running) {
      main.emit({ type: 'status', status: { tasks: running } });
      // A look that fails here is taken, and reported, before the next command or undo.
      checkpoints.setTasksRunning(running > 0, lifetime).catch(() => {});
    },
    onUnseenEnd(task) {
      inform(`Task ${task.id} ${task.state}.`);
      endings.ended(task, false);
    },
  });
  events.subscribe((event) => {
    if (event.type !== 'run_end') return;
    if (event.agent === MAIN_AGENT) setImmediate(() => endings.wakeIfDue());
    else void tasks.stopAll(event.agent);
  });

  const stop = (): Promise<void> => tasks.stopAll().then(executors.close);
  const stillRunning = (): string =>
    tasks
      .list()
      .flatMap(({ running, id, command }) => (running ? `${id} (${command.split('\n', 1)[0]?.slice(0, 80)})` : []))
      .join(', ');

  return {
    tasks,
    executors,
    endings,
    tasksCommand: (args: string, context: HookContext) =>
      tasksCommand(args, {
        ...context,
        tasks,
        mask: (raw) => secrets.mask(raw),
        onStopped: (task) => endings.ended(task, true),
      }),
    async close() {
      if (options.keepTasks) return;
      const named = stillRunning();
      if (named && options.oneRun) inform(`Stopped with the run: ${named}. --keep-tasks leaves tasks running.`);
      else if (named) {
        main.note(text('reminders/tasks-closed', { named }));
        host.runner.logNotes(main);
      }
      await stop();
    },
    async afterClose() {
      if (!options.keepTasks) return;
      const named = stillRunning();
      if (named) {
        inform(`Still running: ${named}. To stop all: kill ${process.pid}`);
        options.keepTasks();
        await tasks.allEnded();
      }
      await stop();
    },
  };
}
