import { type Agent, type AgentOptions, createAgent } from '@tongs/agent';
import {
  type AgentCommand,
  type AgentEvent,
  MAIN_AGENT,
  ownModeName,
  PERMISSION_MODES,
  problemsOf,
  UserError,
} from '@tongs/foundation';
import { randomUuid } from '@tongs/foundation/random';
import type { Flags } from '../arguments/flags.ts';
import { closeOnSignals } from '../headless/index.ts';
import { noticeFor } from '../headless/notices.ts';
import { Shortfall } from '../headless/shortfall.ts';
import { Transcript } from '../headless/transcript.ts';
import { printError, printJson } from '../terminal/print.ts';
import type { Client } from './client.ts';
import { type Listeners, withInitialize } from './initialize.ts';
import { Questions } from './questions.ts';
import { type Initialize, requestSchema, type UserLine } from './wire.ts';

declare const TONGS_VERSION: string;

type EventOf<Type> = Extract<AgentEvent, { type: Type }>;

/** One agent behind the stream. Each user message is one run, and gets one result. */
export class Session {
  /** Resolves to the answer to `initialize`. */
  readonly ready: Promise<object>;
  readonly #agent: Agent;
  readonly #flags: Flags;
  readonly #transcript: Transcript;
  readonly #questions: Questions;
  readonly #listeners: Listeners = new Map();
  /** The agent's own queue gives up what waits when a run is stopped or fails. */
  #waiting: UserLine[] = [];
  #drained: Promise<void>;
  #listed = {};
  /** Only for a script. The Agent SDK, which sends `initialize`, would throw where Claude Code succeeds. */
  #shortfall: Shortfall | undefined;

  constructor(options: AgentOptions, flags: Flags, given: Initialize | undefined, client: Client) {
    const attended = flags.permissionPromptTool === 'stdio' && flags.permissionPrompts !== 'none';
    this.#flags = flags;
    this.#shortfall = given ? undefined : new Shortfall();
    this.#agent = createAgent({ ...withInitialize(options, given ?? {}, client, this.#listeners), attended });
    this.#transcript = new Transcript({ ...flags, verbose: true });
    this.#questions = new Questions(client, this.#agent, (mode) => this.#setMode(mode));
    this.#questions.asks = flags.permissionMode !== 'dontAsk';
    this.#agent.subscribe((event) => this.#show(event));
    closeOnSignals(this.#agent);
    this.ready = this.#describe();
    this.#drained = this.ready.then(() => {});
    this.#drained.catch(() => {});
  }

  say(line: UserLine): void {
    const named = { ...line, uuid: line.uuid ?? randomUuid() };
    if (line.priority === 'now') this.#agent.send({ type: 'stop' });
    this.#waiting[line.priority === 'now' ? 'unshift' : 'push'](named);
    this.#drained = this.#drained.then(() => this.#runNext());
    this.#drained.catch(() => {});
  }

  async control(given: { subtype: string }): Promise<object> {
    const { data: request, error } = requestSchema.safeParse(given);
    if (!request) {
      const isKnown = error.issues.every(({ path }) => path[0] !== 'subtype');
      throw new UserError(
        isKnown ? problemsOf(error).join('; ') : `tongs does not support the control request "${given.subtype}".`,
      );
    }
    // A server may speak while the agent is still starting.
    if (request.subtype !== 'mcp_message') await this.ready;
    switch (request.subtype) {
      case 'end_session':
      case 'interrupt': {
        const keeps = request.subtype === 'interrupt' && !request.cancel_queued;
        const cancelled = keeps ? undefined : this.#waiting.splice(0).map(({ uuid }) => uuid);
        this.#agent.send({ type: 'stop' });
        return { still_queued: this.#waiting.map(({ uuid }) => uuid), cancelled };
      }
      case 'set_model':
        await this.#carryOut({
          type: 'set_model',
          model: request.model === 'default' ? undefined : (request.model ?? undefined),
        });
        return {};
      case 'set_permission_mode':
        await this.#setMode(request.mode);
        return { mode: request.mode };
      case 'rewind_files': {
        const command = { type: 'rewind_files', messageId: request.user_message_id, dryRun: request.dry_run } as const;
        try {
          const { files, added, removed } = await this.#carryOut(command, 'files_rewound');
          return { canRewind: true, filesChanged: files, insertions: added, deletions: removed };
        } catch (cause) {
          if (request.dry_run && cause instanceof UserError) return { canRewind: false, error: cause.message };
          throw cause;
        }
      }
      case 'mcp_message':
        this.#listeners.get(request.server_name)?.(request.message);
        return {};
      case 'mcp_status':
        return { mcpServers: this.#transcript.status.mcpServers ?? [] };
    }
  }

  /** Waits for the messages that have come. Rejects if the agent could not start. */
  finish(): Promise<void> {
    return this.#drained;
  }

  close(): Promise<void> {
    return this.#agent.close();
  }

  async #describe(): Promise<object> {
    await this.#agent.ready;
    const { commands } = await this.#carryOut({ type: 'get_slash_commands' }, 'slash_commands');
    const { agents } = await this.#carryOut({ type: 'get_agents' }, 'agents');
    const { model } = this.#transcript.status;
    const namesOf = (items: { name: string }[]): string[] => items.map(({ name }) => name);
    const shared = { output_style: 'default', tongs_version: TONGS_VERSION };
    this.#listed = { ...shared, slash_commands: namesOf(commands), agents: namesOf(agents), skills: [], plugins: [] };
    const applied = ['hooks', 'plugins', 'settings', 'mcp_servers', 'disallowed_tools', 'additional_directories'];
    return {
      ...shared,
      ...Object.fromEntries(applied.map((part) => [`${part}_applied`, true])),
      commands: commands.map((command) => ({ ...command, argumentHint: command.argumentHint ?? '' })),
      agents,
      models: [{ value: model, displayName: model, description: 'The model in use' }],
      available_output_styles: ['default'],
      account: {},
    };
  }

  async #runNext(): Promise<void> {
    const line = this.#waiting.shift();
    if (!line) return;
    const { message, uuid: id } = line;
    const text = message.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('\n\n');
    const images = message.content.flatMap((block) =>
      block.type === 'image'
        ? ({ type: 'image', mediaType: block.source.media_type, data: block.source.data } as const)
        : [],
    );
    if (this.#flags.replayUserMessages)
      printJson(
        this.#transcript.line({
          type: 'user',
          message: { role: 'user', ...message },
          parent_tool_use_id: null,
          uuid: id,
          isReplay: true,
        }),
      );
    if (line.shouldQuery === false) this.#agent.send({ type: 'inject', text });
    else if (text.trim() || images.length) await this.#agent.run({ text, images, id, verbatim: line.client_composed });
    // Callers resume with an empty prompt in order to rewind, and wait for a result.
    else this.#show({ type: 'run_end', agent: MAIN_AGENT, result: { outcome: 'done', text: '', turns: 0 } });
  }

  /** Results follow the events, since the agent also starts runs by itself, when a background task ends. */
  #show(event: AgentEvent): void {
    this.#questions.take(event);
    this.#shortfall?.take(event);
    const notice = noticeFor(event);
    if (notice) printError(notice);
    const lines = this.#transcript.take(event);
    if (event.type !== 'conversation') for (const line of lines?.() ?? []) printJson(line);
    if (event.agent !== MAIN_AGENT) return;
    if (event.type === 'run_start') {
      this.#transcript.restartClock();
      printJson(this.#transcript.init(this.#listed));
    } else if (event.type === 'run_end') {
      const result = this.#shortfall?.judge(event.result) ?? event.result;
      this.#shortfall &&= new Shortfall();
      printJson(this.#transcript.result(result));
      // A stop was the caller's own wish, and a signal has set its own code.
      if (Number(process.exitCode ?? 0) <= 1)
        process.exitCode = ['done', 'stopped'].includes(result.outcome) && !result.unmet ? 0 : 1;
    }
  }

  async #setMode(name: string): Promise<void> {
    const mode = PERMISSION_MODES.find((known) => known === ownModeName(name));
    if (!mode) throw new UserError(`There is no mode "${name}". The modes are ${PERMISSION_MODES.join(', ')}.`);
    await this.#carryOut({ type: 'set_mode', mode });
    if (this.#transcript.status.mode !== mode) throw new UserError(`The settings turn the mode ${mode} off.`);
    this.#questions.asks = name !== 'dontAsk';
  }

  /** Resolves to the event of type `answer` that the command brought. */
  #carryOut<Type extends AgentEvent['type'] = 'ack'>(
    command: AgentCommand,
    answer = 'ack' as Type,
  ): Promise<EventOf<Type>> {
    const ack = randomUuid();
    return new Promise((resolve, reject) => {
      let found: AgentEvent;
      const unsubscribe = this.#agent.subscribe((event) => {
        if (event.type === answer) found = event;
        if (event.type !== 'ack' || event.id !== ack) return;
        unsubscribe();
        if (event.error === undefined) resolve(found as EventOf<Type>);
        else reject(new UserError(event.error));
      });
      this.#agent.send({ ...command, ack });
    });
  }
}
