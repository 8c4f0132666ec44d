import type { Prompt } from '@modelcontextprotocol/client';
import { type SlashCommand, UserError } from '@tongs/foundation';
import { partOf } from './content.ts';
import { byOwnName } from './names.ts';
import type { McpServer } from './server.ts';

/** A server's prompts, as `/mcp__SERVER__PROMPT`. */
export function promptCommands(prefix: string, server: McpServer): SlashCommand[] {
  return [...byOwnName(prefix, server.catalog?.prompts ?? [])].map(([name, prompt]) => {
    const wanted = prompt.arguments ?? [];
    const argumentHint = wanted.map((one) => (one.required ? `<${one.name}>` : `[${one.name}]`)).join(' ');
    return {
      name,
      description: prompt.description ?? `A prompt from ${server.entry.name}`,
      argumentHint: argumentHint || undefined,
      async run(args, { signal }) {
        const values = bindArguments(args, wanted);
        const missing = wanted.find((one) => one.required && !(one.name in values));
        if (missing) throw new UserError(`"${missing.name}" is missing. Usage: /${name} ${argumentHint}`);
        const { messages } = await server.request(
          (client, options) => client.getPrompt({ name: prompt.name, arguments: values }, options),
          signal,
        );
        return { prompt: await Promise.all(messages.map(({ content }) => partOf(content))) };
      },
    };
  });
}

/** Words fill the arguments in order, and the last takes the rest. `name=value` fills one by name. */
function bindArguments(line: string, wanted: NonNullable<Prompt['arguments']>): Record<string, string> {
  const values: Record<string, string> = {};
  const unquoted = (word: string): string => word.replace(/^(["'])(.*)\1$/s, '$2');
  const words = (line.match(/(?:[\w-]+=)?(?:"[^"]*"|'[^']*')(?!\S)|\S+/g) ?? []).filter((word) => {
    const named = wanted.find(({ name }) => word.startsWith(`${name}=`));
    if (named) values[named.name] = unquoted(word.slice(named.name.length + 1));
    return !named;
  });
  const open = wanted.filter(({ name }) => !(name in values));
  for (const [index, { name }] of open.entries()) {
    const taken = words.splice(0, index === open.length - 1 ? words.length : 1);
    if (taken.length) values[name] = taken.map(unquoted).join(' ');
  }
  return values;
}
