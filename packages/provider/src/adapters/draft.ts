import {
  messageOf,
  NO_TOKENS,
  type ReasoningPart,
  type Replay,
  type ReplyPart,
  type StopReason,
  type StreamEvent,
  type TextPart,
  type ToolCall,
  type Usage,
} from '@tongs/foundation';
import { nestsTooDeep, TOO_DEEP } from '@tongs/foundation/files';
import { randomHex } from '@tongs/foundation/random';

type Prose = TextPart | ReasoningPart;

export interface RawCall {
  id?: string | null;
  name?: string | null;
  /** JSON text, or the value itself. */
  args: unknown;
  replay?: Replay;
}

/** What the watchdog hears of a stream. */
export interface Pulse {
  /** The model is at work. A ping does not count. */
  alive(): void;
  /** The reply is whole, and only the end of the stream is still to come. */
  ending(): void;
}

const MAX_ARGUMENT_CHARACTERS = 8_000_000;
const TOO_LONG = 'they are over the limit of 8 million characters. Do the work in smaller calls.';
const CUT_SHORT = 'the reply reached its output limit, and they were cut short. Do the work in smaller calls.';

/** A reply while it streams. Every adapter writes into one, so the rules for calls and endings exist once. */
export class ReplyDraft {
  parts: ReplyPart[] = [];
  usage: Usage = NO_TOKENS;
  /** Set by the stream's final event. A draft without it is incomplete. */
  stopReason: StopReason | undefined;
  /** Titles by URL, of the pages that a web search drew on. */
  readonly sources = new Map<string, string>();
  /** The queries that the provider bills. */
  searches = 0;
  readonly pulse: Pulse;
  readonly #emit: (event: StreamEvent) => void;
  #open: Prose | undefined;

  constructor(emit: (event: StreamEvent) => void, pulse: Pulse) {
    this.#emit = emit;
    this.pulse = pulse;
  }

  write(type: Prose['type'], text: string | null | undefined): void {
    if (!text) return;
    this.#prose(type).text += text;
    this.#emit({ type, text });
  }

  /** Ends the part that is being written. `whole` is its final text, where the protocol repeats it. */
  seal(type: Prose['type'], replay?: Replay, whole?: string): void {
    const part = this.#prose(type);
    if (!part.text) this.write(type, whole);
    if (whole) part.text = whole;
    if (replay) part.replay = replay;
    this.#open = undefined;
  }

  opaque(replay: Replay): void {
    this.#add({ type: 'opaque', replay });
  }

  call({ id, name, args, replay }: RawCall): void {
    const taken = this.parts.some((part) => part.type === 'tool_call' && part.id === id);
    const call: ToolCall = {
      type: 'tool_call',
      id: id && !taken ? id : `call_${randomHex(16)}`,
      name: name ?? '',
      ...readArguments(args),
      ...(replay && { replay }),
    };
    this.#add(call);
    if (!call.malformed) this.#emit({ type: 'tool_call', call });
  }

  /** For protocols whose count of input tokens includes the cached ones. */
  countInclusive(input = 0, output = 0, cacheRead = 0, cacheWrite = 0): void {
    this.usage = { input: Math.max(0, input - cacheRead - cacheWrite), output, cacheRead, cacheWrite };
  }

  /** Whether there are calls is read from the reply, because servers misreport it both ways. */
  finish(reason: Exclude<StopReason, 'tool_calls' | 'aborted'> = 'end'): void {
    const last = this.parts.findLast((part) => part.type === 'tool_call');
    if (reason === 'length' && last?.malformed) last.malformed = CUT_SHORT;
    // What a provider broke off as unsafe must not run.
    this.parts = this.parts.filter((part) =>
      part.type === 'tool_call' ? reason !== 'refusal' : part.type === 'opaque' || part.text || part.replay,
    );
    this.stopReason = last && reason === 'end' ? 'tool_calls' : reason;
    this.pulse.ending();
  }

  #prose(type: Prose['type']): Prose {
    if (this.#open?.type === type) return this.#open;
    const part: Prose = { type, text: '' };
    this.parts.push(part);
    this.#open = part;
    return part;
  }

  #add(part: ReplyPart): void {
    this.parts.push(part);
    this.#open = undefined;
  }
}

export function readArguments(args: unknown): Pick<ToolCall, 'input' | 'malformed'> {
  try {
    const value = (typeof args === 'string' ? JSON.parse(args.trim() || '{}') : args) ?? {};
    if (nestsTooDeep(value)) return { input: {}, malformed: `they are ${TOO_DEEP}.` };
    const { length } = typeof args === 'string' ? args : JSON.stringify(value);
    if (length > MAX_ARGUMENT_CHARACTERS) return { input: {}, malformed: TOO_LONG };
    if (typeof value === 'object' && !Array.isArray(value)) return { input: value };
    return { input: {}, malformed: 'they must be one JSON object.' };
  } catch (error) {
    return {
      input: {},
      malformed: `they were cut short or are not valid JSON (${messageOf(error)}). Send them again.`,
    };
  }
}
