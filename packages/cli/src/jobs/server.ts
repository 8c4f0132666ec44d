// A job's process: one agent, with its front ends on a socket.
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { type Agent, createAgent } from '@tongs/agent';
import { type AgentCommand, type AgentEvent, looksLikeCommand, messageOf, UserError } from '@tongs/foundation';
import { headOf, isUnfinished, type Job, recentMessages } from '@tongs/foundation/jobs';
import type { Database } from '@tongs/foundation/storage';
import { Gate, waitAtMost } from '@tongs/foundation/waiting';
import { renderText } from '@tongs/prompt/texts';
import { Clients } from './clients.ts';
import { type JobHome, openJobHome } from './home.ts';
import { notify } from './notify.ts';
import { isPlanCommand, JobRecord } from './record.ts';
import { Snapshot } from './snapshot.ts';
import { reclaimWhenQuiet } from './thrift.ts';
import { atSocket, onMessages, removeSocket, type ToJob, VERSION } from './wire.ts';

/** How long background tasks keep an idle job's process, and how long the last one has to wake the model. */
const LINGER_MS = 60 * 60_000;
const WAKE_MS = 2000;
const GOODBYE_MS = 500;
const STOPPED = { outcome: 'stopped', text: 'Stopped.', turns: 0 } as const;

export async function serveJob(id: string): Promise<void> {
  let server: JobServer | undefined;
  const home = openJobHome(() => server?.signOff());
  const job = home.jobs.claim(id);
  server = job && new JobServer(home, job);
  await server?.run();
}

class JobServer {
  readonly #home: JobHome;
  readonly #clients = new Clients();
  readonly #snapshot = new Snapshot();
  readonly #record: JobRecord;
  readonly #ending = new Gate();
  #early: [AgentCommand, Socket][] = [];
  #agent: Agent | undefined;
  #isReady = false;
  #undelivered = 0;
  /** Tasks that a watched run has left: the model counts on them, and on being woken. */
  #awaitsTasks = false;
  #linger: NodeJS.Timeout | undefined;

  constructor(home: JobHome, job: Job) {
    this.#home = home;
    this.#record = new JobRecord(job, home.jobs, this.#snapshot, (news) => {
      if (!this.#clients.watching.size) notify(news, home.env);
    });
  }

  async run(): Promise<void> {
    const { id } = this.#record.job;
    const server = createServer((socket) => this.#accept(socket));
    let farewell = `Job ${id} was stopped.`;
    const fail = (error: unknown): void => {
      farewell = messageOf(error);
      // A start that fails, say in a shell without the key, leaves the job as it was.
      if (this.#isReady) this.#record.end({ outcome: 'failed', text: farewell, turns: 0 });
      this.#ending.open();
    };
    process.on('uncaughtException', fail);
    // A signal, as at a shutdown, leaves the work to be resumed.
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => this.#stop());
    removeSocket(this.#home, id);
    atSocket(this.#home, id, (path) => {
      server.listen(path);
      chmodSync(path, 0o600);
    });
    this.#start().catch((error) => this.#ending.isOpen || fail(error));

    await this.#ending.opened;
    server.close();
    removeSocket(this.#home, id);
    await this.#agent?.close();
    this.#clients.tell({ type: 'bye', text: farewell });
    const closed = [...this.#clients.all].map((socket) => once(socket.end(), 'finish'));
    await waitAtMost(GOODBYE_MS, Promise.allSettled(closed));
  }

  /** Whoever sees the result finds the process gone. */
  signOff(): void {
    this.#home.database.transaction(() => {
      this.#record.settle();
      this.#home.jobs.release(this.#record.job.id);
    });
  }

  async #start(): Promise<void> {
    const { job } = this.#record;
    const { database } = this.#home;
    const isDue = isUnfinished(job.state);
    if (isDue) this.#record.begin();
    // Whoever started this process connects, and then sends the first message as it was typed: the row's is masked.
    for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
    process.stdout.write('\n');
    const typed = Buffer.concat(await process.stdin.toArray()).toString();
    const { cwd } = job.options;
    if (!existsSync(cwd)) throw new UserError(`The job's folder, ${cwd}, no longer exists.`);
    process.chdir(cwd);

    const head = headOf(database, job.conversationId);
    const agent = createAgent({
      ...job.options,
      ...(head ? { resume: job.conversationId } : { conversationId: job.conversationId }),
      attended: true,
      job: { isWatched: () => this.#clients.watching.size > 0 },
    });
    this.#agent = agent;
    agent.subscribe((event) => this.#take(event));
    agent.subscribe(reclaimWhenQuiet());
    await agent.ready;

    this.#isReady = true;
    this.#record.expect(unlogged(job, database));
    this.#resume(typed ? [typed] : job.pending, isDue && !typed && !!head);
    if (isDue && !this.#undelivered) this.#record.end(STOPPED);
    for (const [command, socket] of this.#early.splice(0)) this.#obey(command, socket);
    this.#clients.tell({ type: 'ready' });
    this.#review();
  }

  /** All that waits reaches the model together, so that it does not go on with what the person has since called off. */
  #resume(waiting: string[], wasInterrupted: boolean): void {
    const isText = (command: AgentCommand): boolean =>
      command.type === 'prompt' && !command.images?.length && !looksLikeCommand(command.text);
    const [first, ...others] = waiting;
    const command = first && looksLikeCommand(first) ? first : undefined;
    const sent = this.#early.flatMap(([early]) => (isText(early) && 'text' in early ? early.text : []));
    this.#early = this.#early.filter(([early]) => !isText(early));
    const text = [...(command ? others : waiting), ...sent].join('\n\n');
    const goOn = wasInterrupted && !command ? renderText('reminders/go-on') : '';
    if (text && goOn) this.#agent?.send({ type: 'inject', text: goOn });
    if (text)
      this.#masked(text, (masked) =>
        this.#record.expect([...this.#record.job.pending.slice(0, command ? 1 : 0), masked]),
      );
    for (const message of [command, text || goOn]) {
      if (!message) continue;
      this.#record.begin();
      this.#deliver({ type: 'prompt', text: message });
    }
  }

  #accept(socket: Socket): void {
    const clients = this.#clients;
    const head = headOf(this.#home.database, this.#record.job.conversationId);
    clients.all.add(socket);
    clients.tell({ type: 'hello', version: VERSION, head, events: this.#snapshot.events }, [socket]);
    if (this.#isReady) clients.tell({ type: 'ready' }, [socket]);
    onMessages<ToJob>(socket, (message) => {
      if (message.type === 'watch') clients.watching.add(socket);
      else if (message.type === 'end') this.#stop({ forGood: true });
      else this.#obey(message, socket);
    });
    socket.on('close', () => {
      clients.remove(socket);
      this.#review();
    });
  }

  #obey(command: AgentCommand, from: Socket): void {
    // An answer cannot wait for the start that its question holds up.
    if (!this.#isReady && command.type !== 'answer') {
      this.#early.push([command, from]);
      return;
    }
    this.#clients.note(command, from);
    if (command.type !== 'prompt') this.#agent?.send(command);
    else {
      // After a kill these commands run again, and go on where they were.
      if (!looksLikeCommand(command.text) || command.text.startsWith('/best-of ') || isPlanCommand(command.text))
        this.#masked(command.text, (text) => this.#record.expect([...this.#record.job.pending, text]));
      // What a script sends is work, even if it is only a slash command.
      if (!this.#clients.watching.has(from)) this.#record.begin();
      this.#deliver(command);
    }
  }

  #deliver(prompt: AgentCommand): void {
    this.#undelivered += 1;
    this.#agent?.send(prompt);
    // Commands are carried out in order, so this is answered once the prompt has been dealt with.
    this.#masked('', () => {
      this.#undelivered -= 1;
      this.#review();
    });
  }

  #masked(text: string, take: (masked: string) => void): void {
    const command = { type: 'get_masked', text } as const;
    this.#clients.note(command, (answer) => answer.type === 'masked' && take(answer.text));
    this.#agent?.send(command);
  }

  #take(given: AgentEvent): void {
    if (this.#ending.isOpen) return;
    const event = this.#clients.route(given, this.#record.job.pending);
    if (event) this.#snapshot.take(event);
    this.#record.take(given);
    if (event) this.#clients.tell(event);
    if (given.type === 'run_end') this.#awaitsTasks = this.#clients.watching.size > 0 && !!this.#snapshot.status.tasks;
    if (given.type === 'status') this.#review();
  }

  #review(): void {
    clearTimeout(this.#linger);
    const { busy, tasks } = this.#snapshot.status;
    if (!this.#isReady || busy || this.#undelivered || this.#ending.isOpen) return;
    this.#record.expect([]);
    if (!this.#clients.all.size && !this.#awaitsTasks) this.#ending.open();
    else this.#record.settle();
    if (!this.#clients.all.size) this.#linger = setTimeout(() => this.#ending.open(), tasks ? LINGER_MS : WAKE_MS);
  }

  #stop({ forGood = false } = {}): void {
    if (this.#ending.isOpen) return;
    if (forGood && isUnfinished(this.#record.job.state)) this.#record.end(STOPPED);
    this.#ending.open();
  }
}

/** It may have been killed between logging a message and striking it off. */
function unlogged({ conversationId, pending }: Job, database: Database): string[] {
  const last = recentMessages(database, headOf(database, conversationId) ?? 0, 1)[0]?.message;
  return pending.filter((text) => isPlanCommand(text) || last?.role !== 'user' || last.typed !== text);
}
