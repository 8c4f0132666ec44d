import { type ContentPart, type ToolCall, textPart } from '@tongs/foundation';
import type { Turn } from './repair.ts';

const callText = ({ name, input }: ToolCall) =>
  textPart(`<tool_call>${JSON.stringify({ name, arguments: input })}</tool_call>`);

/** A result must not be able to end itself, and go on as the user. */
const enclosed = (part: ContentPart): ContentPart =>
  part.type === 'text' ? textPart(part.text.replace(/<(?=\s*\/?tool_response)/gi, '&lt;')) : part;

/** For a chat template that knows no tools: calls are text of the model, and results text of the user. */
export function withCallsAsText(turn: Turn): Turn {
  if (turn.role === 'user') return turn;
  if (turn.role === 'assistant')
    return { ...turn, content: turn.content.map((part) => (part.type === 'tool_call' ? callText(part) : part)) };
  const content = turn.results.flatMap((result) => [
    textPart('<tool_response>'),
    ...result.content.map(enclosed),
    textPart('</tool_response>'),
  ]);
  return { role: 'user', content };
}
