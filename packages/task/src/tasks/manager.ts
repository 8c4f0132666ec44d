import { type Executor, type Task, type TaskRequest, type Tasks, ToolError } from '@tongs/foundation';
import { spillFolder } from '@tongs/foundation/files';
import { ShellTask, type TaskStorage } from './task.ts';

const MAX_RUNNING = 32;
const MAX_ENDED = 20;

interface TaskManagerOptions extends TaskStorage {
  executorFor(request: TaskRequest): Promise<Executor>;
  /** The number of running background tasks changed. */
  onCount(running: number): void;
  /** A background task ended by itself while nobody was waiting for it. */
  onUnseenEnd(task: ShellTask): void;
}

/** Owns every running command, in the foreground or not. */
export class TaskManager implements Tasks {
  readonly #options: TaskManagerOptions;
  readonly #live = new Set<ShellTask>();
  readonly #background = new Map<string, ShellTask>();
  #lastId = 0;
  #pruned = false;

  constructor(options: TaskManagerOptions) {
    this.#options = options;
  }

  get idle(): boolean {
    return this.#live.size === 0;
  }

  async start(request: TaskRequest, signal: AbortSignal): Promise<Task> {
    if (request.takesInput && this.#running() >= MAX_RUNNING) {
      throw new ToolError(`${MAX_RUNNING} background tasks are running already. Stop one with task_stop first.`);
    }
    const task = new ShellTask(request, await this.#options.executorFor(request), this.#options);
    await task.start(signal, () => this.#ended(task));
    if (task.running) this.#live.add(task);
    return task;
  }

  detach(detached: Task): string {
    const task = detached as ShellTask;
    task.id = `t${++this.#lastId}`;
    task.log.keepOnDisk();
    this.#background.set(task.id, task);
    this.#options.onCount(this.#running());
    return task.id;
  }

  list(): ShellTask[] {
    return [...this.#background.values()];
  }

  get(id: string): ShellTask {
    const task = this.#background.get(id.toLowerCase().replace(/^(?=\d)/, 't'));
    if (task) return task;
    const known = [...this.#background.keys()].join(', ');
    throw new ToolError(`There is no task "${id}". ${known ? `The tasks are ${known}.` : 'None has been started.'}`);
  }

  /** Stops what one agent started, or everything. */
  async stopAll(agent?: string): Promise<void> {
    const tasks = [...this.#live].filter((task) => agent === undefined || task.request.scope.id === agent);
    await Promise.all(tasks.map((task) => task.stop()));
  }

  async allEnded(): Promise<void> {
    const ends = [...this.#live].map((task) => new Promise<void>((end) => task.watch(() => task.running || end())));
    await Promise.all(ends);
  }

  #running(): number {
    return this.list().filter((task) => task.running).length;
  }

  #ended(task: ShellTask): void {
    this.#live.delete(task);
    if (!this.#pruned || task.log.path) void this.#prune();
    if (!task.id) return;
    const ended = [...this.#background].filter(([, { running }]) => !running);
    for (const [id] of ended.slice(0, -MAX_ENDED)) if (id !== task.id) this.#background.delete(id);
    this.#options.onCount(this.#running());
    if (!task.stopped && !task.awaited) this.#options.onUnseenEnd(task);
  }

  async #prune(): Promise<void> {
    this.#pruned = true;
    const { pruneLogs } = await import('./prune.ts');
    // The folder may not exist, or another tongs may be pruning it too.
    await pruneLogs(spillFolder(this.#options.home)).catch(() => {});
  }
}
