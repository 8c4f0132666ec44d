import {
  type AgentProvider,
  type AssistantMessage,
  type Block,
  type Checkpoints,
  type Delegation,
  type ExternalAgent,
  type ExternalSession,
  type HookContext,
  messageOf,
  OPAQUE_ACCESS,
  type RenderText,
  type RunResult,
  type Stop,
  type ToolCall,
  type ToolDefinition,
  type Usage,
  UserError,
} from '@tongs/foundation';
import { type LoopPorts, runLoop } from '../../loop/loop.ts';
import type { Thread } from '../../thread/thread.ts';
import { briefing } from './briefing.ts';
import { Journal } from './journal.ts';
import { type OwnCallParts, OwnCalls } from './own-calls.ts';
import { rememberedSession, rememberSession } from './session.ts';

export interface ExternalParts extends OwnCallParts {
  agent: ExternalAgent;
  /** It changes files with its own tools, so all of its work is one checkpoint. */
  changesFiles: boolean;
  model?: string;
  instructions: string;
  tools: ToolDefinition[];
  checkpoints: Checkpoints;
  text: RenderText;
  portsFor(thread: Thread, signal: AbortSignal): LoopPorts;
  logNotes(thread: Thread): void;
  /** Whether a budget is used up. */
  exhausted(): Stop | undefined;
  spend(usage: Usage, model: string | undefined, durationMs: number): void;
}

/** Runs the one loop with an external agent's whole turn in place of a request, so hooks and steering hold for it. */
export class ExternalProvider implements AgentProvider<Thread> {
  readonly #parts: ExternalParts;
  #requests = 0;
  /** What ended the agent's turn early. */
  #halt: Block | Stop | undefined;

  constructor(parts: ExternalParts) {
    this.#parts = parts;
  }

  async work(thread: Thread, signal: AbortSignal): Promise<RunResult> {
    const native = this.#parts.portsFor(thread, signal);
    const mayContinue = async (): Promise<boolean> => {
      await thread.steering.hold(signal);
      if (this.#halt || signal.aborted || thread.steering.pending.length) return false;
      this.#halt = (await native.hooks('beforeTurn', { turn: this.#requests + 1 })).halt;
      if (!this.#halt) this.#requests += 1;
      return !this.#halt;
    };
    const ports: LoopPorts = {
      ...native,
      prepare: async () => {},
      request: () => this.#delegate(thread, mayContinue, signal),
      hooks: async (point, value) => {
        if (point === 'beforeTurn') return native.hooks(point, { turn: this.#requests + 1 } as typeof value);
        if (point !== 'afterTurn') return native.hooks(point, value);
        return { value, halt: this.#halt && { ...this.#halt, action: 'stop', by: 'hook' } };
      },
      log: (reply) => {
        native.log(reply);
        rememberSession(thread, rememberedSession(thread)?.session);
      },
    };
    return { ...(await runLoop(ports, signal)), turns: this.#requests };
  }

  async #delegate(thread: Thread, mayContinue: () => Promise<boolean>, signal: AbortSignal): Promise<AssistantMessage> {
    const parts = this.#parts;
    const { agent, checkpoints, secrets, text } = parts;
    parts.logNotes(thread);
    this.#requests += 1;
    // The agent's death must also end the calls and questions that it has left behind.
    const over = new AbortController();
    const context = { scope: thread, signal: AbortSignal.any([signal, over.signal]) };
    const journal = new Journal(thread, secrets);
    const own = new OwnCalls(parts, journal, context);
    const lent: Promise<unknown>[] = [];
    const { session, seen = 0 } = rememberedSession(thread) ?? {};
    let kept: ExternalSession | undefined;
    let since = performance.now();

    const job: Delegation = {
      cwd: thread.cwd,
      model: parts.model,
      effort: thread.effort,
      instructions: parts.instructions,
      tools: parts.tools,
      session,
      prompt: (continuing) => briefing(thread.conversation, continuing ? seen : 0, text),
      keepSession(current) {
        kept = current;
        rememberSession(thread, current, seen);
      },
      say: (channel, words) => journal.say(channel, words),
      endMessage: () => journal.endMessage(),
      warn: (words) => thread.emit({ type: 'notice', level: 'warning', text: secrets.mask(words) }),
      spend(usage, model) {
        parts.spend(usage, model, performance.now() - since);
        since = performance.now();
      },
      runTool: (call) => {
        const result = this.#runTool(call, journal, context);
        lent.push(result);
        return result;
      },
      mayContinue,
      startCall: (call) => own.start(call),
      permit: (call) => own.permit(call),
      endCall: (id, result) => {
        own.end(id, result);
        // The agent is about to make another request, and asks nobody.
        const stop = own.idle && parts.exhausted();
        if (!stop) return;
        this.#halt = stop;
        over.abort();
      },
    };

    const step = { callId: thread.id, access: parts.changesFiles ? OPAQUE_ACCESS : [], wholeTurn: true };
    const checkpoint = await checkpoints.begin(step, thread, signal);
    let failure: string | undefined;
    try {
      signal.throwIfAborted();
      await agent(job, context.signal);
    } catch (error) {
      if (!over.signal.aborted) failure = messageOf(error);
    } finally {
      over.abort();
      await Promise.allSettled(lent);
      // Without the claims, undo asks about every file.
      await own
        .claims()
        .then((claims) => checkpoint.include?.({ ...step, ...claims }))
        .catch(() => {});
      own.finish(await checkpoint.end());
    }
    if (signal.aborted) return journal.take('aborted');
    if (failure === undefined) return journal.take('end');
    journal.endMessage();
    // A session that would not open is given up, and the next message starts one from the log.
    rememberSession(thread, kept);
    throw new UserError(secrets.mask(failure));
  }

  async #runTool(call: ToolCall, journal: Journal, context: HookContext): ReturnType<Delegation['runTool']> {
    const log = journal.openCall(call);
    const outcome = await this.#parts.pipeline.run(call, context);
    log(outcome);
    this.#halt ??= outcome.stop;
    return outcome.message;
  }
}
