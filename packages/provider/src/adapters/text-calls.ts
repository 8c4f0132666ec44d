import type { ToolDefinition } from '@tongs/foundation';
import { type RawCall, readArguments } from './draft.ts';

const TAGGED = /^[ \t]*<tool_call>(.*?)(?:<\/tool_call>|(?!.))/gms;
const WRAPPING = /^(?:```\w*|<\|python_tag\|>|\[TOOL_CALLS\])|```$/g;

/**
 * Small models write a call as text when their server's template misses it. It counts if it is the whole reply,
 * or stands in tags on lines of its own outside code. JSON within prose may be an example, so it does not.
 */
export function callsInText(
  text: string,
  tools: readonly ToolDefinition[],
): { prose: string; calls: RawCall[] } | undefined {
  const tagged = text.includes('```') ? [] : Array.from(text.matchAll(TAGGED), ([, body = '']) => body);
  if (tagged.length) {
    // What cannot be read goes back to the model as a malformed call.
    const unread = (body: string): RawCall => ({
      name: body.match(/(?:function=|"name":\s*")([\w-]+)/)?.[1],
      args: body,
    });
    return { prose: text.replace(TAGGED, '').trim(), calls: tagged.flatMap((body) => callsIn(body) ?? unread(body)) };
  }
  const calls = callsIn(text.trim().replace(WRAPPING, ''));
  const offered = calls?.every((call) => tools.some(({ name }) => name === call.name));
  return calls && offered ? { prose: '', calls } : undefined;
}

function callsIn(json: string): RawCall[] | undefined {
  const { input } = readArguments(`{"items":[${json.replace(/\}\s*\n\s*\{/g, '},{')}]}`);
  const calls = [input.items ?? []].flat(2).map((item): RawCall => {
    const fields = Object(Object(item).function ?? item);
    return { name: fields.name ?? fields.tool, args: fields.arguments ?? fields.parameters ?? fields.input };
  });
  const whole = calls.every(({ name, args }) => typeof name === 'string' && args !== undefined);
  return calls.length && whole ? calls : undefined;
}
