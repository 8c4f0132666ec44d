import type { ToolRegistry } from '@tongs/core/registry';
import {
  type AgentProvider,
  type AgentScope,
  type AssistantMessage,
  type ContentPart,
  type ExternalKind,
  externalKind,
  FORMER_TOOL_NAMES,
  type Gateway,
  type GatewayEvent,
  type ModelRequest,
  type Prefix,
  type RenderText,
  type RunResult,
  type Secrets,
  type ToolCall,
  type ToolDefinition,
  type ToolDisplay,
  textPart,
  UserError,
  type UserInput,
} from '@tongs/foundation';
import type { RunHooks } from '../loop/hooks.ts';
import { type LoopPorts, runLoop } from '../loop/loop.ts';
import { ToolBatch } from '../pipeline/batch.ts';
import type { CallOutcome, ToolPipeline } from '../pipeline/pipeline.ts';
import { maskedDeltas } from './deltas.ts';
import { maskCalls, maskProse } from './reply-masking.ts';
import type { Thread } from './thread.ts';

const MAX_PROMPT_CHARACTERS = 4_000_000;

/** The layout's part in a request. */
export interface Prompter {
  /** Changes whenever the system prompt has to be rendered anew for the same model. */
  identity(scope: AgentScope): string;
  system(scope: AgentScope, tools: ToolDefinition[]): Promise<string[]>;
  /** Wraps the user's words. */
  message(text: string, scope: AgentScope): Promise<string>;
  /** Defuses whatever in a tool's output or a note could pose as the user. */
  neutralise(text: string, scope: AgentScope): string;
}

export interface RunnerParts {
  gateway: Gateway;
  prompter: Prompter;
  tools: ToolRegistry;
  pipeline: ToolPipeline;
  hooks: RunHooks;
  secrets: Secrets;
  scrub(text: string, scope: AgentScope): string;
  text: RenderText;
  external(kind: ExternalKind, thread: Thread, signal: AbortSignal): Promise<AgentProvider<Thread>>;
}

export type Submission = UserInput & { attachments?: ContentPart[] };

/** The request that the log stands for. */
export function requestOf({ model, effort, sessionId, conversation }: AgentScope): ModelRequest {
  const { system = [], tools = [] } = conversation.prefix ?? {};
  return { model, effort, sessionId, system, tools, messages: [...conversation.messages] };
}

/** Connects the loop to a thread's log, model and tools. It is the native provider, and picks a thread's provider. */
export class ThreadRunner implements AgentProvider<Thread> {
  readonly #parts: RunnerParts;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
  }

  /** Without `input`, goes on from where the log stands. */
  async run(thread: Thread, input: Submission | undefined, signal: AbortSignal): Promise<RunResult> {
    const refusal = input && (await this.beginRequest(thread, input, signal));
    if (refusal) return { outcome: 'failed', text: refusal, turns: 0 };
    const kind = externalKind(thread.definition);
    const provider = kind ? await this.#parts.external(kind, thread, signal) : this;
    return provider.work(thread, signal);
  }

  work(thread: Thread, signal: AbortSignal): Promise<RunResult> {
    return runLoop(this.portsFor(thread, signal), signal);
  }

  portsFor(thread: Thread, signal: AbortSignal): LoopPorts {
    const { hooks, pipeline, secrets } = this.#parts;
    const context = { scope: thread, signal };
    const log = ({ message, display }: CallOutcome): void => {
      thread.conversation.append({ kind: 'message', message, display });
      thread.emit({ type: 'tool_end', message, display });
    };
    return {
      steering: thread.steering,
      hooks: (point, value) => hooks(point, value, context),
      admit: async (steer) => {
        const admitted = await this.admit(thread, steer, signal);
        if ('refusal' in admitted) thread.emit({ type: 'notice', level: 'warning', text: admitted.refusal });
      },
      note: (text) => thread.note(text),
      prepare: () => this.prepare(thread),
      request: (onCall) => this.#request(thread, onCall, signal),
      log(reply) {
        const message = maskCalls(reply, secrets);
        if (message.content.length) thread.conversation.append({ kind: 'message', message });
        thread.emit({ type: 'reply', message });
      },
      openBatch: () => new ToolBatch(pipeline, context, { log, hold: () => thread.steering.hold(signal) }),
    };
  }

  /** Logs the message that a request starts with. Returns the reason if a hook refuses it. */
  async beginRequest(thread: Thread, input: Submission, signal: AbortSignal): Promise<string | undefined> {
    const admitted = await this.admit(thread, input, signal);
    if ('refusal' in admitted) return admitted.refusal;
    thread.beginRequest(admitted.entryId);
    return undefined;
  }

  /** Logs a prefix, unless the log's own was rendered for this model and agent. */
  async prepare(thread: Thread): Promise<void> {
    const { identity, tools = [] } = thread.conversation.prefix ?? {};
    if (identity === this.#identityOf(thread) && !tools.some(({ name }) => FORMER_TOOL_NAMES.has(name))) return;
    thread.conversation.append({ kind: 'prefix', prefix: await this.renderPrefix(thread) });
  }

  async renderPrefix(thread: Thread): Promise<Prefix> {
    const { prompter, tools, secrets } = this.#parts;
    const identity = this.#identityOf(thread);
    const definitions = tools.definitions(thread);
    const system = (await prompter.system(thread, definitions)).map((block) => secrets.mask(block));
    return { identity, system, tools: definitions };
  }

  #identityOf(thread: Thread): string {
    return `${thread.model.name} ${this.#parts.prompter.identity(thread)}`;
  }

  /** With `display`, they tell of the person's own command, which a resumed transcript shows. */
  logNotes(thread: Thread, display?: ToolDisplay): void {
    const { scrub, text } = this.#parts;
    const notes = thread.takeNotes();
    if (!notes.length) return;
    const content = [textPart(text('reminders/note', { text: scrub(notes.join('\n\n'), thread) }))];
    thread.conversation.append({ kind: 'message', message: { role: 'user', content }, display });
  }

  /** Logs a message, unless a hook refuses it. */
  async admit(
    thread: Thread,
    input: Submission,
    signal: AbortSignal,
    commit = (log: () => number, _typed: string): number => log(),
  ): Promise<{ entryId: number } | { refusal: string }> {
    const { hooks, prompter, secrets, scrub } = this.#parts;
    if (input.text.length > MAX_PROMPT_CHARACTERS) {
      throw new UserError('The message is over the limit of 4 million characters. Put the text in a file and name it.');
    }
    const pending = { ...input, attachments: input.attachments ?? [] };
    const { value, halt } = await hooks('beforeAgent', pending, { scope: thread, signal });
    if (halt) return { refusal: halt.reason };

    const typed = secrets.mask(value.text).toWellFormed();
    const attachments = value.attachments.map((part) =>
      part.type === 'text' ? textPart(scrub(part.text, thread)) : part,
    );
    const warn = (text: string): void => thread.emit({ type: 'notice', level: 'warning', text });
    const images = value.images?.length
      ? await (await import('@tongs/core/media')).fittingImages(value.images, warn, signal)
      : [];
    const content = [textPart(await prompter.message(typed, thread)), ...images, ...attachments];
    this.logNotes(thread);
    const message = { role: 'user', content, typed, ...(input.id && { id: input.id }) } as const;
    const entryId = commit(() => thread.conversation.append({ kind: 'message', message }), typed);
    thread.emit({ type: 'user_message', text: typed });
    return { entryId };
  }

  async #request(thread: Thread, onCall: (call: ToolCall) => void, signal: AbortSignal): Promise<AssistantMessage> {
    const { gateway, secrets } = this.#parts;
    const deltas = maskedDeltas(secrets, (delta) => thread.emit(delta));
    const onEvent = (event: GatewayEvent): void => {
      if (event.type !== 'text' && event.type !== 'reasoning') deltas.flush(event.type === 'end');
      switch (event.type) {
        case 'text':
        case 'reasoning':
          deltas.push(event.type, event.text);
          break;
        case 'tool_call':
          onCall(event.call);
          break;
        case 'end':
          break;
        case 'retry':
          thread.emit(event);
          break;
        case 'silence': {
          const [silent, limit] = [event.silentMs, event.limitMs].map((ms) => Math.ceil(ms / 1000));
          const text = `${thread.model.name} has sent nothing for ${silent} s. At ${limit} s it counts as stalled.`;
          thread.emit({ type: 'notice', level: 'info', text });
          break;
        }
        case 'restart':
          thread.emit({ type: 'reply_restart' });
          break;
        case 'limits':
          thread.setModel(event.model);
          break;
        case 'fallback':
          thread.emit({
            type: 'notice',
            level: 'warning',
            text: `${event.cause} Falling back to ${event.model.name}.`,
          });
          thread.setModel(event.model);
          break;
        default:
          event satisfies never;
      }
    };
    this.logNotes(thread);
    return maskProse(await gateway.complete(requestOf(thread), { signal, onEvent }).finally(deltas.flush), secrets);
  }
}
