import type * as Sdk from '@anthropic-ai/claude-agent-sdk';
import {
  type ContentPart,
  type Delegation,
  type ExternalAgent,
  messageOf,
  NO_TOKENS,
  ownToolName,
  type ToolCall,
  type Usage,
  UserError,
} from '@tongs/foundation';
import { spawnOwned, WatchedChild } from '@tongs/foundation/processes';
import { toolOptions, withoutServer } from './claude-tools.ts';
import type { VendorAccess } from './model.ts';
import { beyond, plus } from './totals.ts';

type StreamEvent = Sdk.SDKPartialAssistantMessage['event'];
type Counts = Extract<StreamEvent, { type: 'message_delta' }>['usage'];

/** Claude Code, through the Claude Agent SDK. */
export function claudeAgent(sdk: typeof Sdk, { env, key, baseUrl }: VendorAccess): ExternalAgent {
  return async (job, signal) => {
    const follower = new Follower(job);
    let running: WatchedChild | undefined;
    const query = sdk.query({
      prompt: userMessage(job.prompt(!!job.session)),
      options: {
        ...toolOptions(sdk, job, (id) => follower.ran.add(id)),
        cwd: job.cwd,
        env: {
          CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
          ...env,
          ...(key && !env.ANTHROPIC_AUTH_TOKEN && { ANTHROPIC_API_KEY: key }),
          ...(baseUrl && { ANTHROPIC_BASE_URL: baseUrl }),
          CLAUDE_CODE_DISABLE_AUTO_MEMORY: '1',
        },
        model: job.model,
        effort: job.effort,
        resume: job.session?.id,
        systemPrompt: { type: 'preset', preset: 'claude_code', append: job.instructions || undefined },
        permissionMode: 'default',
        // tongs applies the rules and hooks in Claude's settings itself, once the project is trusted.
        settingSources: [],
        // Otherwise `@.env` in a prompt would attach that file unjudged.
        verbatimPrompts: true,
        includePartialMessages: true,
        spawnClaudeCodeProcess({ command, args, env }) {
          const child = spawnOwned(command, args, { cwd: job.cwd, env });
          running = new WatchedChild(child);
          return child;
        },
      },
    });
    const stop = (): void => void running?.end();
    signal.addEventListener('abort', stop);
    try {
      for await (const message of query) {
        signal.throwIfAborted();
        follower.follow(message);
      }
    } catch (error) {
      if (error instanceof UserError) throw error;
      throw new UserError(`Claude failed: ${messageOf(error)} ${running?.complaint ?? ''}`.trim());
    } finally {
      signal.removeEventListener('abort', stop);
      follower.settle();
      query.close();
      await running?.end();
    }
  };
}

async function* userMessage(parts: ContentPart[]): AsyncGenerator<Sdk.SDKUserMessage> {
  const content = parts.map((part) =>
    part.type === 'text'
      ? { type: part.type, text: part.text }
      : {
          type: part.type,
          source: { type: 'base64' as const, media_type: part.mediaType as 'image/png', data: part.data },
        },
  );
  yield { type: 'user', message: { role: 'user', content }, parent_tool_use_id: null };
}

function usageOf(counts: Partial<Counts>, earlier?: Usage): Usage {
  return {
    input: counts.input_tokens ?? earlier?.input ?? 0,
    output: counts.output_tokens ?? earlier?.output ?? 0,
    cacheRead: counts.cache_read_input_tokens ?? earlier?.cacheRead ?? 0,
    cacheWrite: counts.cache_creation_input_tokens ?? earlier?.cacheWrite ?? 0,
  };
}

/** Turns the SDK's messages into reports. */
class Follower {
  /** The calls that reached tongs's tools, which report them. */
  readonly ran = new Set<string>();
  readonly #job: Delegation;
  readonly #asked = new Map<string, ToolCall>();
  readonly #streamed = new Set<string>();
  #request: { model: string; usage: Usage } | undefined;
  #model: string | undefined;
  #sessionId: string | undefined;
  /** How much of the session's running total has been counted. */
  #counted: Usage;
  #compacted = false;

  constructor(job: Delegation) {
    this.#job = job;
    this.#counted = job.session?.spent ?? NO_TOKENS;
  }

  follow(message: Sdk.SDKMessage): void {
    const job = this.#job;
    if (message.type === 'stream_event') this.#stream(message.event);
    else if (message.type === 'assistant' && !message.error) this.#reply(message.message);
    else if (message.type === 'user') this.#results(message.message.content);
    else if (message.type === 'system' && message.subtype === 'init') {
      this.#sessionId = message.session_id;
      this.#keep(this.#counted);
    } else if (message.type === 'system' && message.subtype === 'compact_boundary') this.#compacted = true;
    else if (message.type === 'system' && message.subtype === 'api_retry') {
      job.warn(`Claude's request failed (${message.error}). Retry ${message.attempt} of ${message.max_retries}.`);
    } else if (message.type === 'result') {
      this.#countRest(Object.values(message.modelUsage));
      if (message.is_error)
        throw new UserError(`Claude failed: ${'errors' in message ? message.errors.join(' ') : message.result}`);
    }
  }

  /** Counts the request under way, which is paid for even if it was cut short. */
  settle(): void {
    if (!this.#request) return;
    this.#model = this.#request.model;
    this.#job.spend(this.#request.usage, this.#model);
    this.#keep(plus(this.#counted, this.#request.usage));
    this.#request = undefined;
  }

  /** A compaction does not stream, and shows only in the session's totals. */
  #countRest(totals: Sdk.ModelUsage[]): void {
    this.settle();
    if (!totals.length) return;
    const total = totals
      .map((each) => ({
        input: each.inputTokens,
        output: each.outputTokens,
        cacheRead: each.cacheReadInputTokens,
        cacheWrite: each.cacheCreationInputTokens,
      }))
      .reduce(plus);
    if (this.#compacted) this.#job.spend(beyond(total, this.#counted), this.#model);
    this.#keep(total);
  }

  #keep(spent: Usage): void {
    this.#counted = spent;
    if (this.#sessionId) this.#job.keepSession({ id: this.#sessionId, spent });
  }

  #stream(event: StreamEvent): void {
    if (event.type === 'message_start') {
      this.#begin(event.message);
    } else if (event.type === 'content_block_delta') {
      if (event.delta.type === 'text_delta') this.#job.say('text', event.delta.text);
      if (event.delta.type === 'thinking_delta') this.#job.say('reasoning', event.delta.thinking);
    } else if (event.type === 'message_delta' && this.#request) {
      this.#request.usage = usageOf(event.usage, this.#request.usage);
      this.settle();
    }
  }

  #begin({ id, model, usage }: Sdk.SDKAssistantMessage['message']): void {
    this.settle();
    this.#job.endMessage();
    this.#streamed.add(id);
    this.#request = { model, usage: usageOf(usage) };
  }

  #reply(reply: Sdk.SDKAssistantMessage['message']): void {
    // After a broken stream, Claude asks again without streaming.
    const isNews = !this.#streamed.has(reply.id);
    if (isNews) {
      this.#begin(reply);
      this.settle();
    }
    for (const block of reply.content) {
      if (block.type === 'text' && isNews) this.#job.say('text', block.text);
      if (block.type !== 'tool_use') continue;
      const name = ownToolName(withoutServer(block.name));
      this.#asked.set(block.id, { type: 'tool_call', id: block.id, name, input: block.input as ToolCall['input'] });
    }
  }

  /** Reports the calls that Claude turned down itself, such as one of a tool that it was not given. */
  #results(content: Sdk.SDKUserMessage['message']['content']): void {
    for (const block of typeof content === 'string' ? [] : content) {
      if (block.type !== 'tool_result' || this.ran.has(block.tool_use_id)) continue;
      const call = this.#asked.get(block.tool_use_id);
      if (!call) continue;
      const text = typeof block.content === 'string' ? block.content : JSON.stringify(block.content);
      this.#job.startCall({ call, title: call.name, access: [] });
      this.#job.endCall(call.id, { text, isError: block.is_error });
    }
  }
}
