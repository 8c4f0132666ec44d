import { UserError } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { parseFrontMatter } from '@tongs/foundation/front-matter';
import { collapseSpace } from '@tongs/foundation/text';

/** A `SKILL.md` or a command file, and what its place says about it. */
export interface SkillFile {
  path: string;
  source: 'user' | 'project' | 'plugin' | 'built-in';
  /** Its folder's name, or a command file's own. */
  stem: string;
  /** The plugin and the subfolders that it lies in. */
  namespace: string[];
  pluginRoot?: string;
  /** Of a project's skill: the folder that supplies it. */
  folder?: string;
}

export interface Skill extends SkillFile {
  name: string;
  /** Other names that reach it, unless another skill has them. */
  aliases: string[];
  description: string;
  body: string;
  argumentHint?: string;
  argumentNames: string[];
  allowedTools: string[];
  userInvocable: boolean;
  modelInvocable: boolean;
  model?: string;
  /** It runs in a sub-agent of this kind. */
  fork?: { agent?: string };
  /** Reads its command hooks, if it has any. */
  hooks?(): Promise<unknown>;
}

/** What can follow a slash. */
const asName = (text: string): string => text.trim().replace(/[^\p{L}\p{N}_:.-]+/gu, '-');

/** Returns nothing if the file is absent. */
export function readSkill(file: SkillFile): Skill | undefined {
  const markdown = readTextFile(file.path);
  if (markdown === undefined) return undefined;
  const { body, text, list, flag, data } = parseFrontMatter(markdown);
  const broken = (cause: string): UserError => new UserError(`${file.path} ${cause}.`);
  if (markdown.includes('\0')) throw broken('is not text. Save it as UTF-8');
  // Its fields may restrict it, so it must not load without them.
  if (body.startsWith('---') && /^---\s*\n[\w-]+:/.test(body)) throw broken('has front matter without a closing "---"');
  const summary = text('description');
  if (!body && !summary) throw broken('is empty. Write its instructions or remove it');

  const own = asName(text('name') ?? file.stem);
  const stem = asName(file.stem);
  const prefix = file.namespace.map((part) => `${asName(part)}:`).join('');
  const name = own.startsWith(prefix) ? own : prefix + own;
  const whenToUse = text('when_to_use');
  return {
    ...file,
    name,
    aliases: [...new Set([prefix + stem, own, stem])].filter((alias) => alias !== name),
    description: collapseSpace(`${summary ?? firstLine(body)} ${whenToUse ?? ''}`).trim(),
    body: body || (summary as string),
    argumentHint: text('argument-hint'),
    argumentNames: list('arguments') ?? [],
    allowedTools: list('allowed-tools') ?? [],
    userInvocable: flag('user-invocable') ?? true,
    modelInvocable: !flag('disable-model-invocation'),
    model: text('model'),
    fork: text('context')?.toLowerCase() === 'fork' ? { agent: text('agent') } : undefined,
    hooks: text('hooks') === undefined ? undefined : () => data('hooks'),
  };
}

const firstLine = (body: string): string => body.match(/^[#\s]*(.{0,200})/)?.[1] ?? '';
