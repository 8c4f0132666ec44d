// The terminal interface in front of a job's agent.
import { existsSync } from 'node:fs';
import type { Agent } from '@tongs/agent';
import {
  type AgentEvent,
  type EventBody,
  type LoggedMessage,
  MAIN_AGENT,
  type PermissionMode,
  UsageError,
} from '@tongs/foundation';
import { Channel } from '@tongs/foundation/events';
import { headOf, isUnfinished, type Job, recentMessages, stateOf } from '@tongs/foundation/jobs';
import { ownerLives } from '@tongs/foundation/storage';
import { Gate } from '@tongs/foundation/waiting';
import { print } from '../terminal/print.ts';
import { type Exits, runTui } from '../tui/index.ts';
import { type Connection, connectTo } from './connection.ts';
import type { JobHome } from './home.ts';
import type { FromJob, ToJob } from './wire.ts';

const SHOWN_MESSAGES = 500;

/** With `toAnswer`, it leaves as soon as no question is open. */
export async function attach(home: JobHome, job: Job, { prompt = '', toAnswer = false } = {}): Promise<void> {
  if (!process.stdin.isTTY || !process.stdout.isTTY)
    throw new UsageError('Attaching needs a terminal. In a script, use `tongs jobs send` and `tongs jobs wait`.');
  if (existsSync(job.options.cwd)) process.chdir(job.options.cwd);
  await runTui(prompt, {}, { resumable: false, remote: (exits) => remoteAgent(home, job, exits, toAnswer) });
  const now = home.jobs.get(job.id);
  if (!now || toAnswer) return;
  const state = stateOf(now);
  print(
    `\nJob ${job.id} ${isUnfinished(state) ? 'goes on' : `is idle (${state})`}. Come back with: tongs attach ${job.id}`,
  );
}

function remoteAgent(home: JobHome, job: Job, { quit, crash }: Exits, toAnswer: boolean): Omit<Agent, 'run'> {
  const events = new Channel<AgentEvent>();
  const ready = new Gate();
  const questions = new Set<string>();
  const unsent: ToJob[] = [{ type: 'watch' }];
  let connection: Connection | undefined;
  let shown: number | undefined;
  let isOpen = false;

  const showLog = (head = 0): void => {
    const messages = recentMessages(home.database, head, SHOWN_MESSAGES, shown);
    if (shown === undefined) for (const event of openingOf(job, messages)) events.emit({ ...event, agent: MAIN_AGENT });
    shown = head;
    if (messages.length) events.emit({ type: 'history', messages, agent: MAIN_AGENT });
  };
  const show = (event: AgentEvent): void => {
    if (event.type === 'question') questions.add(event.id);
    if (event.type === 'question_closed' && questions.delete(event.id) && toAnswer && !questions.size) quit();
    // The first conversation is on the screen already.
    if (event.type !== 'conversation' || isOpen) events.emit(event);
    isOpen ||= event.type === 'conversation';
  };
  const take = (message: FromJob): void => {
    if (message.type === 'ready') ready.open();
    else if (message.type === 'hello') {
      showLog(message.head);
      for (const event of message.events) show(event);
      if (toAnswer && !questions.size) quit();
    } else if (message.type !== 'bye') show(message);
  };

  const join = async (): Promise<void> => {
    // An idle job is shown from its log while its process starts.
    if (!ownerLives(job.owner)) {
      showLog(headOf(home.database, job.conversationId));
      for (const event of isUnfinished(job.state) ? [] : (job.result?.remarks ?? [])) show(event);
    }
    connection = await connectTo(home, job.id, take);
    for (const command of unsent.splice(0)) connection.send(command);
    await connection.lost;
  };
  queueMicrotask(() => join().catch(crash));

  return {
    ready: ready.opened,
    subscribe: (listener) => events.subscribe(listener),
    send: (command) => void (connection ? connection.send(command) : unsent.push(command)),
    close: async () => connection?.close(),
  };
}

/** What the job will say of itself once it runs, as far as its row and its log tell. */
function openingOf({ conversationId: id, options }: Job, messages: LoggedMessage[]): EventBody[] {
  const model = messages.map(({ message }) => message).findLast((message) => message.role === 'assistant')?.model;
  const mode = (options.permissionMode ?? 'default') as PermissionMode;
  return [
    { type: 'status', status: { model: model ?? '', mode } },
    { type: 'conversation', id, resumed: false, cwd: options.cwd, tools: [] },
  ];
}
