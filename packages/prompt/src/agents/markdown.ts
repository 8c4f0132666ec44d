import { basename, extname } from 'node:path';
import { type AgentDefinition, messageOf, type Plugin, problemsOf, UserError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { parseFrontMatter } from '@tongs/foundation/front-matter';
import { agentFields, toDefinition } from './fields.ts';
import { lostLimit } from './limits.ts';

const TEXT_FIELDS = ['name', 'description', 'provider', 'model', 'command', 'permissionMode', 'maxTurns'];

/** An agent in Claude Code's form: fields in the front matter, and the prompt below. */
export async function readMarkdownAgent(path: string, plugin?: Plugin): Promise<AgentDefinition> {
  const markdown = readTextFile(path) ?? '';
  const matter = parseFrontMatter(markdown);
  // Read as a prompt, its limits on tools would be lost.
  if (matter.body.startsWith('---')) throw new UserError(`${path}: the front matter has no closing "---".`);
  const lost = lostLimit(markdown, matter);
  if (lost) throw new UserError(`${path}: ${lost}.`);
  if (!matter.body && !matter.text('description')) throw new UserError(`${path} has no prompt.`);
  const nested = (name: string): Promise<unknown> =>
    matter.data(name).catch((error) => {
      throw new UserError(`${path}: ${name}: ${messageOf(error)}`);
    });
  const parsed = agentFields.safeParse({
    ...Object.fromEntries(TEXT_FIELDS.map((name) => [name, matter.text(name)])),
    tools: matter.list('tools') ?? matter.list('allowedTools'),
    disallowedTools: matter.list('disallowedTools'),
    prompt: plugin ? matter.body.replace(/\$\{CLAUDE_PLUGIN_ROOT\}/g, () => plugin.root) : matter.body,
    layout: await nested('layout'),
    args: matter.text('command') && (await nested('args')),
    passEnv: matter.list('passEnv'),
    hooks: await nested('hooks'),
  });
  if (!parsed.success) throw new UserError(`${path}: ${problemsOf(parsed.error).join('; ')}.`);
  const id = (plugin ? `${plugin.name}:` : '') + (parsed.data.name ?? basename(path, extname(path)));
  return { ...toDefinition(id, path, { ...parsed.data, name: id }), pluginRoot: plugin?.root };
}
