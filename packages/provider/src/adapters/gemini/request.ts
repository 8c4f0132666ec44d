import type { Content, GenerateContentConfig, Part, ThinkingConfig, ThinkingLevel } from '@google/genai/web';
import type { AssistantMessage, ContentPart, ReplyPart } from '@tongs/foundation';
import { THINKING_BUDGETS } from '../../catalogue/effort.ts';
import type { Turn } from '../../history/repair.ts';
import type { WireRequest } from '../adapter.ts';
import { imagesAfter, resultText } from '../content.ts';
import { objectSchema } from '../schema.ts';

/** Google's documented stand-in for calls that another model made. */
const UNSIGNED = 'skip_thought_signature_validator';

export function configOf(request: WireRequest): GenerateContentConfig {
  const { system, tools, outputLimit, search } = request;
  const functionDeclarations = tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    parametersJsonSchema: JSON.parse(JSON.stringify(objectSchema(inputSchema), constAsEnum)),
  }));
  return {
    systemInstruction: system.join('\n\n') || undefined,
    maxOutputTokens: outputLimit,
    thinkingConfig: thinkingOf(request),
    tools: search ? [{ googleSearch: {} }] : tools.length ? [{ functionDeclarations }] : undefined,
  };
}

function constAsEnum(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || !('const' in value)) return value;
  const { const: only, ...rest } = value;
  // An object there is the schema of a property that happens to be named `const`.
  return typeof only === 'object' ? value : { ...rest, enum: [only] };
}

function thinkingOf({ spec, effort }: WireRequest): ThinkingConfig | undefined {
  if (!effort) return spec.efforts?.length ? { includeThoughts: true } : undefined;
  if (spec.thinksByBudget) return { includeThoughts: true, thinkingBudget: THINKING_BUDGETS[effort] };
  const level = effort === 'low' || effort === 'medium' ? effort : 'high';
  return { includeThoughts: true, thinkingLevel: level.toUpperCase() as ThinkingLevel };
}

export function encodeTurn(turn: Turn): Content[] {
  switch (turn.role) {
    case 'user':
      return [{ role: 'user', parts: turn.content.map(contentPart) }];
    case 'assistant':
      return [{ role: 'model', parts: replyParts(turn) }];
    case 'results': {
      const parts = turn.results.map((result) => ({
        functionResponse: {
          id: result.callId,
          name: result.name,
          response: { [result.isError ? 'error' : 'output']: resultText(result) },
        },
      }));
      return [{ role: 'user', parts }, ...imagesAfter(turn).flatMap(encodeTurn)];
    }
  }
}

function contentPart(part: ContentPart): Part {
  return part.type === 'text' ? { text: part.text } : { inlineData: { mimeType: part.mediaType, data: part.data } };
}

function replyParts({ content }: AssistantMessage): Part[] {
  const parts = content.map((part) => ({ ...replyPart(part), ...part.replay }));
  const firstCall = parts.find((part) => part.functionCall);
  if (firstCall) firstCall.thoughtSignature ??= UNSIGNED;
  return parts;
}

function replyPart(part: ReplyPart): Part {
  switch (part.type) {
    case 'text':
      return { text: part.text };
    case 'reasoning':
      return { text: part.text, thought: true };
    case 'tool_call':
      return { functionCall: { id: part.id, name: part.name, args: part.input } };
    case 'opaque':
      return {};
  }
}
