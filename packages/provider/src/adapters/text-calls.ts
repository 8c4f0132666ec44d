import type { ToolDefinition } from '@tongs/foundation';
import { type RawCall, readArguments } from './draft.ts';

/** How a line starts that holds a call. */
export const CALL_TAGS = ['<tool_call>', '<function=', '<function_calls>', '<invoke name=', '[TOOL_CALLS]'];

/** Code blocks are matched too, so that what stands in one is passed over. */
const BLOCKS = new RegExp(
  [
    /^[ \t]*```.*?(?:^[ \t]*```|(?!.))/,
    /(?:^|(?<=<\/tool_call>))[ \t]*<tool_call>(?<tagged>.*?)(?:<\/tool_call>(?=\s*(?:$|<tool_call>))|(?!.))/,
    /(?<!`)<tool_call>(?<trailing>\s*[{<](?:(?!<tool_call>).)*?)<\/tool_call>(?=\s*(?:(?!.)|<tool_call>))/,
    /^[ \t]*<function_calls>(?<listed>.*?)(?:<\/function_calls>|(?!.))/,
    /^[ \t]*(?<bare><(?:function=|invoke name=).*?(?:<\/(?:function|invoke)>[ \t]*$|(?!.)))(?:\s*<\/tool_call>)?/,
    /^[ \t]*\[TOOL_CALLS\](?<marked>.*)/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gms',
);
const WRAPPING = /^(?:```\w*|<\|python_tag\|>)|```$/g;

/** A value ends at the closing tag that the next argument or the end follows, so it can hold such tags itself. */
const FORMS = [
  {
    call: /<(?:function=|invoke name=)"?([\w.-]+)"?>(.*?)<\/(?:function|invoke)>(?=\s*(?:$|<function=|<invoke ))/gs,
    argument:
      /<parameter(?:=| name=)"?([\w.-]+)"?>\n?(.*?)\n?(?:<\/parameter>(?=\s*(?:$|<parameter[= ]))|\n(?=<parameter=)|$)/gs,
  },
  {
    call: /^\s*([\w.-]+)\s*(<arg_key>.*|)$/gs,
    argument: /<arg_key>([\w.-]+)<\/arg_key>\s*<arg_value>(.*?)<\/arg_value>/gs,
  },
  { call: /([\w.-]+)(?:\[CALL_ID\]\w+)?\[ARGS\](.*?)(?:\[TOOL_CALLS\]|$)/gs },
];

/**
 * Small models write a call as text when their server's template misses it. It counts if it is the whole reply,
 * or stands in tags on lines of its own outside code. JSON within prose may be an example, so it does not.
 */
export function callsInText(
  text: string,
  tools: readonly ToolDefinition[],
): { prose: string; calls: RawCall[] } | undefined {
  const calls: RawCall[] = [];
  const prose = text.replace(BLOCKS, (block, tagged, trailing, listed, bare, marked) => {
    const body: string | undefined = tagged ?? trailing ?? listed ?? bare ?? marked;
    if (body === undefined) return block;
    // What cannot be read goes back to the model as a malformed call.
    const unread = { name: body.match(/(?:function=|name="|"name":\s*")([\w-]+)/)?.[1], args: `<${body}` };
    calls.push(...(jsonCalls(body) ?? markedUpCalls(body) ?? [unread]));
    return '';
  });
  if (calls.length) return { prose: prose.trim(), calls };
  const whole = jsonCalls(text.trim().replace(WRAPPING, ''));
  const offered = whole?.every((call) => tools.some(({ name }) => name === call.name));
  return whole && offered ? { prose: '', calls: whole } : undefined;
}

function jsonCalls(json: string): RawCall[] | undefined {
  const { input } = readArguments(`{"items":[${json.replace(/\}\s*\n\s*\{/g, '},{')}]}`);
  const calls = [input.items ?? []].flat(2).map((item): RawCall => {
    const fields = Object(Object(item).function ?? item);
    return { name: fields.name ?? fields.tool, args: fields.arguments ?? fields.parameters ?? fields.input };
  });
  const whole = calls.every(({ name, args }) => typeof name === 'string' && args !== undefined);
  return calls.length && whole ? calls : undefined;
}

/** Values stay text. The tool's schema later tells which of them are numbers or lists. */
function markedUpCalls(body: string): RawCall[] | undefined {
  const form = FORMS.find(({ call }) => !body.replace(call, '').trim());
  if (!form || !body.trim()) return undefined;
  return Array.from(body.matchAll(form.call), ([, name, inner = '']) => {
    if (!form.argument || inner.replace(form.argument, '').trim()) return { name, args: inner };
    return {
      name,
      args: Object.fromEntries(Array.from(inner.matchAll(form.argument), ([, key, value]) => [key, value])),
    };
  });
}
