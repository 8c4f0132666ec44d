import { Readable, Writable } from 'node:stream';
import {
  type ClientContext,
  type ContentBlock,
  client,
  type NewSessionRequest,
  ndJsonStream,
  PROTOCOL_VERSION,
  type RequestPermissionRequest,
  type RequestPermissionResponse,
  type SessionUpdate,
  type ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import {
  type Delegation,
  type ExternalAgent,
  type ExternalSession,
  messageOf,
  NO_TOKENS,
  type OwnCall,
  UserError,
} from '@tongs/foundation';
import { spawnOwned, WatchedChild } from '@tongs/foundation/processes';
import { randomHex } from '@tongs/foundation/random';
import { ownCall, resultOf } from './acp-calls.ts';
import { promptWithInstructions } from './opening.ts';
import { growth } from './totals.ts';

const GREETING_SECONDS = 60;

/** Any agent that speaks the Agent Client Protocol on standard input and output. */
export function acpAgent(command: string, args: string[], env: NodeJS.ProcessEnv): ExternalAgent {
  return async (job, signal) => {
    const child = spawnOwned(command, args, { cwd: job.cwd, env });
    const watched = new WatchedChild(child);
    const turn = new Turn(job);
    const stop = (): void => void watched.end();
    signal.addEventListener('abort', stop);
    let silent = false;
    const patience = setTimeout(() => {
      silent = true;
      stop();
    }, GREETING_SECONDS * 1000);
    // A process that it started could hold the pipe open.
    child.once('exit', stop);
    const failure = await client({ name: 'tongs' })
      .onNotification('session/update', ({ params }) => turn.follow(params.update))
      .onRequest('session/request_permission', ({ params }) => turn.answer(params))
      .connectWith(
        ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>),
        (agent) => turn.run(agent, () => clearTimeout(patience)),
      )
      .catch(messageOf);
    clearTimeout(patience);
    signal.removeEventListener('abort', stop);
    await watched.end();
    if (failure === undefined) return;
    const cause = silent ? `It did not answer within ${GREETING_SECONDS} seconds.` : failure;
    throw new UserError(`The ACP agent \`${command}\` failed: ${cause}\n${watched.complaint}`.trim());
  };
}

class Turn {
  readonly #job: Delegation;
  /** An agent may number its calls afresh in each run. */
  readonly #run = randomHex(8);
  readonly #calls = new Map<string, ToolCallUpdate>();
  /** Set once the prompt goes out. What arrives earlier is a replay of the session. */
  #session: ExternalSession | undefined;

  constructor(job: Delegation) {
    this.#job = job;
  }

  async run(agent: ClientContext, onGreeting: () => void): Promise<void> {
    const job = this.#job;
    const { agentCapabilities: can } = await agent.request('initialize', {
      protocolVersion: PROTOCOL_VERSION,
      clientCapabilities: {},
    });
    onGreeting();
    const place: NewSessionRequest = { cwd: job.cwd, mcpServers: [] };
    const method = can?.sessionCapabilities?.resume ? 'session/resume' : can?.loadSession && 'session/load';
    const earlier = method ? job.session : undefined;
    if (method && earlier) await agent.request(method, { ...place, sessionId: earlier.id });
    const session = earlier ?? { id: (await agent.request('session/new', place)).sessionId };
    this.#keep(session);

    const prompt = promptWithInstructions(job, !!earlier).flatMap((part): ContentBlock[] => {
      if (part.type === 'text') return [part];
      if (can?.promptCapabilities?.image) return [{ type: 'image', data: part.data, mimeType: part.mediaType }];
      job.warn('This agent takes no images, so one was left out.');
      return [];
    });
    const { stopReason } = await agent.request('session/prompt', { sessionId: session.id, prompt });
    // Budgets must learn that they miss something.
    if (!this.#session?.spent) job.spend(NO_TOKENS);
    if (stopReason !== 'end_turn') throw new Error(`It ended its turn early (${stopReason}).`);
  }

  follow(update: SessionUpdate): void {
    const job = this.#job;
    if (!this.#session) return;
    switch (update.sessionUpdate) {
      case 'agent_message_chunk':
      case 'agent_thought_chunk':
        if (update.content.type !== 'text') break;
        job.say(update.sessionUpdate === 'agent_message_chunk' ? 'text' : 'reasoning', update.content.text);
        break;
      case 'tool_call':
      case 'tool_call_update': {
        const { own, known } = this.#track(update);
        if (known.status === 'completed' || known.status === 'failed') job.endCall(own.call.id, resultOf(known));
        break;
      }
      case 'usage_update': {
        if (update.cost?.currency !== 'USD') break;
        const spent = { ...NO_TOKENS, costUsd: update.cost.amount };
        job.spend(growth(spent, this.#session.spent));
        this.#keep({ id: this.#session.id, spent });
        break;
      }
    }
  }

  /** Only ever "once": an agent that was told "always" would stop asking, and the rules would stop holding. */
  async answer({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    const wanted = (await this.#job.permit(this.#track(toolCall).own)) ? 'allow_once' : 'reject_once';
    const option = options.find(({ kind }) => kind === wanted);
    return { outcome: option ? { outcome: 'selected', optionId: option.optionId } : { outcome: 'cancelled' } };
  }

  /** An update holds only the fields that changed. */
  #track(update: ToolCallUpdate): { own: OwnCall; known: ToolCallUpdate } {
    const { toolCallId } = update;
    const changed = Object.fromEntries(Object.entries(update).filter(([, value]) => value != null));
    const known = { ...this.#calls.get(toolCallId), ...changed, toolCallId };
    this.#calls.set(toolCallId, known);
    const own = ownCall(`${this.#run}_${toolCallId}`, known, this.#job.cwd);
    this.#job.startCall(own);
    return { own, known };
  }

  #keep(session: ExternalSession): void {
    this.#session = session;
    this.#job.keepSession(session);
  }
}
