import { isDeepStrictEqual } from 'node:util';
import {
  type AgentContext,
  type ContentBlock,
  type PromptResponse,
  RequestError,
  type RequestPermissionRequest,
  type SessionModeState,
  type SessionUpdate,
} from '@agentclientprotocol/sdk';
import { type Agent, type AgentOptions, createAgent } from '@tongs/agent';
import {
  type AgentEvent,
  type ChoiceQuestion,
  MAIN_AGENT,
  type PermissionAnswer,
  type PermissionMode,
  type Question,
  type StopReason,
} from '@tongs/foundation';
import { inputOf, leavesConversation } from './input.ts';
import { LiveOutput } from './live-output.ts';
import { choiceRequest, permissionAnswer, permissionRequest } from './questions.ts';
import { aside, updatesFor } from './updates.ts';

const MODES: Record<PermissionMode, string> = {
  default: 'Ask first',
  acceptEdits: 'Accept edits',
  plan: 'Plan',
  auto: 'Auto, in the sandbox',
  bypassPermissions: 'Bypass permissions',
};

/** One agent, with its events going to the editor and the editor's requests coming back as commands. */
export class EditorSession {
  /** The conversation's id, which `session/load` takes. */
  id: string;
  #agent: Agent;
  readonly #options: AgentOptions;
  readonly #output = new LiveOutput((update) => this.#send(update));
  readonly #client: AgentContext;
  readonly #cwd: string;
  /** Updates that wait until the editor knows the session. */
  #held: SessionUpdate[] | undefined = [];
  #sent: Promise<unknown> = Promise.resolve();
  #mode: PermissionMode = 'default';
  #modeIsChosen = false;
  #lastStop: StopReason | undefined;
  #cancels = 0;
  /** Asked during the start, as trust is, when the editor could not yet be asked. */
  #early: { question: ChoiceQuestion; answer?: string } | undefined;

  constructor(options: AgentOptions & { cwd: string }, client: AgentContext) {
    this.id = options.resume ?? '';
    this.#client = client;
    this.#cwd = options.cwd;
    this.#options = options;
    this.#agent = this.#create(options);
  }

  get modes(): SessionModeState {
    return { currentModeId: this.#mode, availableModes: Object.entries(MODES).map(([id, name]) => ({ id, name })) };
  }

  start(): Promise<void> {
    return this.#agent.ready;
  }

  greet(): void {
    this.#release();
    this.#agent.send({ type: 'get_slash_commands' });
  }

  async replay(): Promise<void> {
    this.#release();
    await new Promise<void>((resolve) => {
      const stop = this.#agent.subscribe((event) => {
        if (event.type === 'history') resolve(stop());
      });
      this.#agent.send({ type: 'get_history' });
    });
    await this.#sent;
  }

  async prompt(blocks: ContentBlock[], signal: AbortSignal): Promise<PromptResponse> {
    const { context, ...input } = inputOf(blocks);
    if (!input.text.trim() && !input.images?.length) throw new RequestError(-32602, 'The prompt is empty.');
    if (leavesConversation(input.text)) {
      throw new RequestError(-32602, 'A thread keeps one conversation. Open another thread in the editor instead.');
    }
    const cancels = this.#cancels;
    const cancel = (): void => this.cancel();
    this.#release();
    await this.#askEarlyQuestion();
    if (this.#cancels !== cancels) return { stopReason: 'cancelled' };
    this.#lastStop = undefined;
    for (const text of context) this.#agent.send({ type: 'inject', text });
    signal.addEventListener('abort', cancel);
    const { outcome, text } = await this.#agent.run(input).finally(() => signal.removeEventListener('abort', cancel));
    if (outcome === 'paused' || outcome === 'max_budget') this.#send(aside(text));
    await this.#sent;

    if (outcome === 'stopped' || this.#cancels !== cancels) return { stopReason: 'cancelled' };
    if (this.#lastStop === 'refusal') return { stopReason: 'refusal' };
    if (this.#lastStop === 'length') return { stopReason: 'max_tokens' };
    if (outcome === 'failed') throw new RequestError(-32603, text);
    return { stopReason: outcome === 'max_turns' ? 'max_turn_requests' : 'end_turn' };
  }

  setMode(mode: PermissionMode): void {
    this.#modeIsChosen = true;
    this.#agent.send({ type: 'set_mode', mode });
  }

  cancel(): void {
    this.#cancels += 1;
    this.#agent.send({ type: 'stop' });
  }

  close(): Promise<void> {
    this.#early = undefined;
    return this.#agent.close();
  }

  #create(options: AgentOptions): Agent {
    const agent = createAgent({ ...options, attended: true, wake: false });
    agent.subscribe((event) => this.#take(event));
    return agent;
  }

  /** With an answer, the agent starts again, and is given it when it asks the same. */
  async #askEarlyQuestion(): Promise<void> {
    const early = this.#early;
    if (!early) return;
    const answer = await this.#choose('start', early.question);
    if (answer !== undefined) await this.#agent.close();
    // The session may have been closed meanwhile.
    if (answer !== undefined && this.#early) {
      early.answer = answer;
      const chosenMode = this.#modeIsChosen ? { permissionMode: this.#mode } : {};
      this.#agent = this.#create({ ...this.#options, ...chosenMode, conversationId: this.id });
      await this.#agent.ready;
      this.greet();
    }
    this.#early = undefined;
  }

  #take(event: AgentEvent): void {
    this.#output.take(event);
    for (const update of updatesFor(event, this.#cwd)) this.#send(update);
    if (event.type === 'question') {
      const { id, question } = event;
      void this.#ask(id, question).then((answer) => this.#agent.send({ type: 'answer', id, answer }));
    }
    if (event.agent !== MAIN_AGENT) return;
    if (event.type === 'conversation') this.id ||= event.id;
    if (event.type === 'reply') this.#lastStop = event.message.stopReason;
    if (event.type !== 'status') return;
    this.#mode = event.status.mode ?? this.#mode;
    // A server's prompts are slash commands.
    if (event.status.mcpServers && !this.#held) this.#agent.send({ type: 'get_slash_commands' });
  }

  async #ask(id: string, question: Question): Promise<PermissionAnswer | string | undefined> {
    if (question.kind === 'choice' && this.#held) {
      this.#early = { question };
      return undefined;
    }
    if (isDeepStrictEqual(question, this.#early?.question)) return this.#early?.answer;
    if (this.#held || question.kind === 'text' || question.kind === 'edit') {
      this.#send(aside(`"${question.title}" cannot be answered here. Run tongs in a terminal to answer it.`));
      return undefined;
    }
    if (question.kind === 'permission')
      return permissionAnswer(await this.#pick(permissionRequest(question, this.#cwd)));
    return this.#choose(id, question);
  }

  async #choose(id: string, question: ChoiceQuestion): Promise<string | undefined> {
    const request = choiceRequest(question, id);
    this.#send({ sessionUpdate: 'tool_call', toolCallId: id, title: question.title });
    const picked = await this.#pick(request);
    this.#send({ sessionUpdate: 'tool_call_update', toolCallId: id, status: 'completed' });
    return question.choices.find(({ value }) => value === picked)?.value;
  }

  /** Only an option that was offered counts. */
  async #pick(request: Omit<RequestPermissionRequest, 'sessionId'>): Promise<string | undefined> {
    await this.#sent;
    const response = await this.#client
      .request('session/request_permission', { sessionId: this.id, ...request })
      .catch(() => undefined);
    const picked = response?.outcome?.outcome === 'selected' ? response.outcome.optionId : undefined;
    return request.options.find(({ optionId }) => optionId === picked)?.optionId;
  }

  #release(): void {
    const held = this.#held ?? [];
    this.#held = undefined;
    for (const update of held) this.#send(update);
  }

  #send(update: SessionUpdate): void {
    if (this.#held) return void this.#held.push(update);
    // It fails only when the editor has gone, which closes the session.
    this.#sent = this.#client.notify('session/update', { sessionId: this.id, update }).catch(() => {});
  }
}
