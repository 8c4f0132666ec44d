import { type HookContext, messageOf, UserError } from '@tongs/foundation';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import type { TaskManager } from './manager.ts';
import type { ShellTask } from './task.ts';

const LIVE_LINES = 10;
const SHOWN_LINES = 40;
const PROGRESS_ID = 'task-log';
const ACTIONS = [
  { value: 'watch', label: 'Watch its log' },
  { value: 'stop', label: 'Stop it' },
];

const closeLiveLog = new WeakMap<TaskManager, () => void>();

interface TasksCommand extends HookContext {
  tasks: TaskManager;
  mask(text: string): string;
  /** Tells the model that the person stopped a task. */
  onStopped(task: ShellTask): void;
}

/** `/tasks` lists, `/tasks ID` shows a log (live, where someone watches) and `/tasks stop ID|all` stops. */
export async function tasksCommand(args: string, context: TasksCommand): Promise<{ output: string } | undefined> {
  const { tasks, scope, signal, mask } = context;
  const [first, second, ...rest] = args.split(/\s+/).filter(Boolean);
  if (rest.length || (first === 'stop') !== (second !== undefined)) {
    throw new UserError('Use /tasks, /tasks ID, /tasks hide, /tasks stop ID or /tasks stop all.');
  }
  closeLiveLog.get(tasks)?.();
  if (first === 'hide') return undefined;
  if (second) return stop(second === 'all' ? tasks.list() : [find(tasks, second)], context);
  if (first) return show(find(tasks, first), context);

  const all = tasks.list();
  if (!all.length) return { output: 'There are no background tasks.' };
  if (!scope.attended) return { output: fenced(all.map((task) => mask(summary(task))).join('\n')) };
  const choices = all.map((task) => ({
    value: `${task.id}`,
    label: mask(`${task.id}  ${oneLine(task.command)}`),
    detail: task.state,
  }));
  const id = await scope.ask({ kind: 'choice', title: 'Background tasks', choices }, signal);
  if (id === undefined) return undefined;
  const task = find(tasks, id);
  if (!task.running) return show(task, context);
  const action = await scope.ask({ kind: 'choice', title: `Task ${id}`, choices: ACTIONS }, signal);
  if (action === undefined) return undefined;
  return action === 'stop' ? stop([task], context) : show(task, context);
}

function find(tasks: TaskManager, id: string): ShellTask {
  try {
    return tasks.get(id);
  } catch (error) {
    throw new UserError(messageOf(error));
  }
}

async function show(task: ShellTask, context: TasksCommand): Promise<{ output: string } | undefined> {
  if (task.running && context.scope.attended) return void follow(task, context);
  const log = task.log.path ? `\n\nThe log is in \`${task.log.path}\`.` : '';
  return { output: fenced(`${context.mask(summary(task))}\n\n${await task.lastLines(SHOWN_LINES)}`) + log };
}

/** Keeps the newest lines on screen until the task ends or `/tasks` is used again. */
function follow(task: ShellTask, { tasks, scope, mask }: TasksCommand): void {
  let open = true;
  const close = (): void => {
    if (open) scope.emit({ type: 'progress', id: PROGRESS_ID });
    open = false;
    unwatch();
  };
  const draw = async (): Promise<void> => {
    const lines = await task.lastLines(LIVE_LINES);
    const footer = `/tasks hide closes this log; /tasks stop ${task.id} stops the task`;
    if (!task.running) close();
    if (open) scope.emit({ type: 'progress', id: PROGRESS_ID, text: `${mask(summary(task))}\n${lines}\n${footer}` });
  };
  const unwatch = task.watch(draw);
  closeLiveLog.set(tasks, close);
  void draw();
}

async function stop(tasks: ShellTask[], { onStopped }: TasksCommand): Promise<{ output: string }> {
  const running = tasks.filter((task) => task.running);
  await Promise.all(running.map((task) => task.stop()));
  for (const task of running) onStopped(task);
  return { output: running.length ? `Stopped ${running.map(({ id }) => id).join(', ')}.` : 'Nothing was running.' };
}

const oneLine = (command: string): string => truncated(collapseSpace(command), 100);

const summary = (task: ShellTask): string => `${task.id} (${task.state}): ${oneLine(task.command)}`;

function fenced(text: string): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
