import {
  type AssistantMessage,
  type ContentPart,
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
const UNKNOWN_OUTCOME = 'The run was interrupted, and the outcome of this call is unknown. Check before repeating it.';
const GO_ON: UserMessage = { role: 'user', content: [textPart('Continue.')] };

/** Repaired turns keep their identity while their inputs do, so that each is encoded only once. */
const repaired = new WeakMap<Message, { inputs: unknown[]; turns: Turn[] }>();

function remembered(message: Message, inputs: unknown[], repair: () => Turn[]): Turn[] {
  const known = repaired.get(message);
  if (known?.inputs.length === inputs.length && known.inputs.every((input, i) => input === inputs[i])) {
    return known.turns;
  }
  const turns = repair();
  repaired.set(message, { inputs, turns });
  return turns;
}

/**
 * Turns any stored history into one that the model's provider accepts: every call has a unique id and one result
 * right after it, no text is empty or ill-formed, and nothing that another model signed is left.
 * What a message becomes depends only on those before it and on its results, so a longer history keeps the prefix.
 */
export function repairHistory(messages: readonly Message[], model: ModelInfo): Turn[] {
  const turns: Turn[] = [];
  const usedIds = new Set<string>();
  messages.forEach((message, index) => {
    if (message.role === 'user') {
      turns.push(...remembered(message, [model.name], () => repairUser(message, model)));
    } else if (message.role === 'assistant') {
      const calls = toolCallsOf(message);
      const ids = calls.map(({ id }, i) => {
        const accepted = id && !usedIds.has(id) && (message.model === model.name || PORTABLE_ID.test(id));
        const unique = accepted ? id : `call_${index}_${i}`;
        usedIds.add(unique);
        return unique;
      });
      const results = resultsOf(calls, messages, index);
      const repair = (): Turn[] => repairReply(message, ids, results, model);
      turns.push(...remembered(message, [model.name, ...ids, ...results], repair));
    }
  });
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
    const name = part.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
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
