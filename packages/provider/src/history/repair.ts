import {
  type AssistantMessage,
  type ContentPart,
  FORMER_TOOL_NAMES,
  type Message,
  type ModelInfo,
  type ReplyPart,
  type ToolCall,
  type ToolMessage,
  textPart,
  toolCallsOf,
  type UserMessage,
} from '@tongs/foundation';
import { imageNote, sendableImage } from './images.ts';

/** The results of all the calls of the reply before it, in the order of the calls. */
export interface Results {
  role: 'results';
  calls: ToolCall[];
  results: ToolMessage[];
}

export type Turn = UserMessage | AssistantMessage | Results;

const PORTABLE_ID = /^[\w-]{1,40}$/;
const SHORT_ID = /^[a-zA-Z0-9]{9}$/;
const UNKNOWN_OUTCOME = 'The run was interrupted, and the outcome of this call is unknown. Check before repeating it.';
export const GO_ON: UserMessage = { role: 'user', content: [textPart('Continue.')] };

/** The part of a history before its last reply, which no later message can change. */
interface Settled {
  model: string;
  messages: Message[];
  turns: Turn[];
  usedIds: Set<string>;
}

/** By a history's first message. Its turns keep their identity, so that they are not encoded again. */
const settledParts = new WeakMap<Message, Settled>();

function settledPart(messages: readonly Message[], model: string): Settled {
  const [first] = messages;
  const known = first && settledParts.get(first);
  const holds = known?.model === model && messages[known.messages.length]?.role === 'assistant';
  if (holds && known.messages.every((message, index) => message === messages[index])) return known;
  const fresh = { model, messages: [], turns: [], usedIds: new Set<string>() };
  if (first) settledParts.set(first, fresh);
  return fresh;
}

/**
 * Turns any stored history into one that the model's provider accepts: every call has a unique id and one result
 * right after it, no text is empty or ill-formed, and nothing that another model signed is left.
 * What a message becomes depends only on those before it and on its results, so a longer history keeps the prefix.
 */
export function repairHistory(messages: readonly Message[], model: ModelInfo, shortIds = false): Turn[] {
  const settled = settledPart(messages, `${model.name} ${shortIds}`);
  const repairAt = (index: number, newIds: Set<string>): Turn[] => {
    const message = messages[index] as Message;
    if (message.role !== 'assistant') return message.role === 'user' ? repairUser(message, model) : [];
    const calls = toolCallsOf(message);
    const ids = calls.map(({ id }, i) => {
      const free = id && !settled.usedIds.has(id) && !newIds.has(id);
      const fits = shortIds ? SHORT_ID.test(id) : message.model === model.name || PORTABLE_ID.test(id);
      const place = index * 36 ** 3 + i;
      const unique = free && fits ? id : shortIds ? `c${place.toString(36).padStart(8, '0')}` : `call_${index}_${i}`;
      newIds.add(unique);
      return unique;
    });
    return repairReply(message, ids, resultsOf(calls, messages, index), model);
  };

  const lastReply = messages.findLastIndex((message) => message.role === 'assistant');
  for (let index = settled.messages.length; index < lastReply; index++) {
    settled.turns.push(...repairAt(index, settled.usedIds));
    settled.messages.push(messages[index] as Message);
  }
  const turns = settled.turns.slice();
  for (let index = settled.messages.length; index < messages.length; index++) turns.push(...repairAt(index, new Set()));
  const last = turns.at(-1);
  if (last?.role === 'assistant' && last.stopReason !== 'pause') turns.push(GO_ON);
  if (turns[0]?.role !== 'user') turns.unshift(GO_ON);
  return turns;
}

/** Results are logged as they finish, and a note may stand between them. */
function resultsOf(calls: ToolCall[], messages: readonly Message[], index: number): (ToolMessage | undefined)[] {
  const results: (ToolMessage | undefined)[] = calls.map(() => undefined);
  for (let i = index + 1; i < messages.length && messages[i]?.role !== 'assistant'; i++) {
    const message = messages[i];
    if (message?.role !== 'tool') continue;
    const slot = calls.findIndex((call, at) => call.id === message.callId && !results[at]);
    if (slot >= 0) results[slot] = message;
  }
  return results;
}

function repairUser(message: UserMessage, model: ModelInfo): Turn[] {
  const content = repairContent(message.content, model);
  return content.length ? [{ role: 'user', content }] : [];
}

function repairContent(content: ContentPart[], model: ModelInfo): ContentPart[] {
  return content.flatMap((part) => {
    if (part.type === 'image') return sendableImage(part, model.takesImages);
    return part.text.trim() ? textPart(part.text.toWellFormed()) : [];
  });
}

/** What is left of a part for a model that did not write it. */
export function portable(part: ReplyPart): ReplyPart[] {
  return part.type === 'text' || part.type === 'tool_call' ? [{ ...part, replay: undefined }] : [];
}

function repairReply(
  message: AssistantMessage,
  ids: string[],
  found: (ToolMessage | undefined)[],
  model: ModelInfo,
): Turn[] {
  const results: ToolMessage[] = [];
  const parts = message.model === model.name ? message.content : message.content.flatMap(portable);
  const content = parts.flatMap((part): ReplyPart[] => {
    if (part.type === 'text')
      return part.text.trim() || part.replay ? [{ ...part, text: part.text.toWellFormed() }] : [];
    // Reasoning that was cut off before its signature cannot go back.
    if (part.type !== 'tool_call') return part.replay ? [part] : [];
    const name = FORMER_TOOL_NAMES.get(part.name) ?? (part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed');
    const call = { ...part, id: ids[results.length] as string, name, input: wellFormed(part.input) };
    results.push(repairResult(found[results.length], call, model));
    return [call];
  });
  // Providers refuse reasoning that leads to nothing.
  const says = (part: ReplyPart): boolean => part.type !== 'reasoning' && (part.type !== 'text' || !!part.text.trim());
  if (!content.some(says)) return [];
  while (content.at(-1)?.type === 'reasoning') content.pop();
  const reply = { ...message, content };
  return results.length ? [reply, { role: 'results', calls: toolCallsOf(reply), results }] : [reply];
}

function repairResult(result: ToolMessage | undefined, { id, name }: ToolCall, model: ModelInfo): ToolMessage {
  const { isError = true, content: stored = [textPart(UNKNOWN_OUTCOME)] } = result ?? {};
  const parts = stored.map((part) => (isError && part.type === 'image' ? imageNote('the call failed') : part));
  const content = repairContent(parts, model);
  return { role: 'tool', callId: id, name, isError, content: content.length ? content : [textPart('(no output)')] };
}

function wellFormed<Value>(value: Value): Value {
  if (typeof value === 'string') return value.toWellFormed() as Value;
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(wellFormed) as Value;
  return Object.fromEntries(Object.entries(value).map(wellFormed)) as Value;
}
