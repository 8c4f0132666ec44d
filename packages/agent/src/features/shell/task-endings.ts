import type { AgentHook, AgentScope, RenderText, Task } from '@tongs/foundation';
import type { TaskManager } from '@tongs/task/tasks';

const LAST_LINES = 20;
const LAST_CHARACTERS = 2000;

type ShellTask = ReturnType<TaskManager['get']>;

interface Ports {
  tasks(): ShellTask[];
  text: RenderText;
  /** Whether an agent whose turn has ended can be started again. */
  canWake(scope: AgentScope): boolean;
  wake(): void;
  turnLimit(scope: AgentScope): number | undefined;
  isLastRun(): boolean;
  /** The main agent's tasks outlive the run. */
  kept: boolean;
}

const named = ({ id, command }: Task) => ({ id, command: command.slice(0, 200) });

/** Sees to it that the model hears of a task's end: in its next request, by being woken, or in one more turn. */
export class TaskEndings implements AgentHook {
  readonly name = 'tasks';
  readonly #ports: Ports;
  readonly #unheard = new Map<ShellTask, { byUser: boolean }>();
  /** The tasks that the model started, and whether it has had its one more turn for them. */
  readonly #reminded = new Map<string | undefined, boolean>();
  readonly #turns = new WeakMap<AgentScope, number>();
  /** The main agent, while its last turn is one that it ended by itself. One that the person stopped stays so. */
  #resting: AgentScope | undefined;

  constructor(ports: Ports) {
    this.#ports = ports;
  }

  ended(task: ShellTask, byUser: boolean): void {
    this.#unheard.set(task, { byUser });
    this.wakeIfDue();
  }

  wakeIfDue(): void {
    if (this.#resting && this.#isDue(this.#resting)) this.#ports.wake();
  }

  onOpen(): undefined {
    this.#unheard.clear();
    this.#reminded.clear();
  }

  afterTool: AgentHook['afterTool'] = ({ result: { details } }) => {
    if (details?.kind === 'command' && details.taskId) this.#reminded.set(details.taskId, false);
    return undefined;
  };

  beforeTurn: AgentHook['beforeTurn'] = async ({ turn }, { scope }) => {
    if (!scope.parent) this.#resting = undefined;
    this.#turns.set(scope, turn);
    const news = await this.#takeNews(scope);
    if (news) scope.note(news);
    return undefined;
  };

  afterAgent: AgentHook['afterAgent'] = async (_, { scope }) => {
    const { tasks, text, canWake, turnLimit, isLastRun, kept } = this.#ports;
    if ((this.#turns.get(scope) ?? 1) === turnLimit(scope)) return undefined;
    if (this.#isDue(scope)) return { action: 'block', reason: await this.#takeNews(scope) };
    if (canWake(scope)) this.#resting = scope;
    if (!isLastRun() && !scope.parent) return undefined;

    const running = tasks().filter(
      (task) => task.running && task.request.scope === scope && this.#reminded.get(task.id) === false,
    );
    if (!running.length) return undefined;
    for (const { id } of running) this.#reminded.set(id, true);
    const variables = { tasks: running.map(named), id: running[0]?.id, kept: kept && !scope.parent };
    return { action: 'block', reason: text('reminders/tasks-running', variables) };
  };

  #isDue(scope: AgentScope): boolean {
    return [...this.#unheard].some(
      ([{ id, request }, { byUser }]) => request.scope === scope && !byUser && this.#reminded.has(id),
    );
  }

  async #takeNews(scope: AgentScope): Promise<string> {
    const own = [...this.#unheard].filter(([task]) => task.request.scope === scope);
    const notes = own.map(async ([task, { byUser }]) => {
      this.#unheard.delete(task);
      const last = (await task.lastLines(LAST_LINES)).slice(-LAST_CHARACTERS);
      return this.#ports.text('reminders/task-ended', { ...named(task), state: task.state, byUser, last });
    });
    return (await Promise.all(notes)).join('\n\n');
  }
}
