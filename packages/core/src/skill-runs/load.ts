import { dirname, join } from 'node:path';
import {
  type FileHooks,
  type HookContext,
  messageOf,
  type Permissions,
  type RenderText,
  type ToolMessage,
  textOf,
  UserError,
} from '@tongs/foundation';
import { nameInTree } from '@tongs/foundation/project';
import { parseHooks } from '@tongs/foundation/settings';
import type { Skill } from '../skills/index.ts';
import { expandSkill, variablesOf } from './expand.ts';

export interface SkillPorts {
  text: RenderText;
  permissions: Pick<Permissions, 'grant' | 'addReadable'>;
  addHooks(hooks: FileHooks): void;
  /** False if the settings turn a skill's own commands off. */
  runsCommands: boolean;
  /** Through the tool pipeline, so that the permission rules judge it. A preview has none. */
  bash?(command: string, context: HookContext): Promise<ToolMessage>;
  /** The content of the `@file`s that `body` names and `except` does not. */
  filesNamedIn(body: string, except: string, context: HookContext): Promise<string[]>;
}

/** Grants what the skill may use, and returns its instructions for the model. */
export async function loadSkill(skill: Skill, args: string, context: HookContext, ports: SkillPorts): Promise<string> {
  const { scope, signal } = context;
  const { tree, sessionId } = scope;
  const invocation = { args, sessionId, root: join(tree.root, nameInTree(tree, skill.folder ?? tree.root)) };
  const variables = variablesOf(skill, invocation);
  const folder = dirname(skill.path);
  const hasOwnFiles = skill.source !== 'built-in' && /\/skill\.md$/i.test(skill.path);

  if (skill.hooks) {
    // One may be a guard, so the skill does not run without them.
    const hooks = await skill
      .hooks()
      .then(parseHooks)
      .catch((error) => {
        throw new UserError(`The hooks in ${skill.path} need mending: ${messageOf(error)}`);
      });
    ports.addHooks({ path: skill.path, hooks, pluginRoot: skill.pluginRoot });
  }
  const rules = skill.allowedTools.map((rule) =>
    rule.replace(/\$\{(\w+)\}/g, (whole, name: string) => variables.get(name) ?? whole),
  );
  if (rules.length) ports.permissions.grant(rules, 'request');
  if (skill.pluginRoot || hasOwnFiles) ports.permissions.addReadable(skill.pluginRoot ?? folder);

  const instructions = await expandSkill(skill, invocation, async (command) => {
    if (!ports.runsCommands && skill.source !== 'built-in') return `[not run: ${command}]`;
    if (!ports.bash) return `[the output of: ${command}]`;
    const result = await ports.bash(command, context);
    signal.throwIfAborted();
    const output = textOf(result).trimEnd();
    return result.isError ? ports.text('reminders/skill-command-failed', { command, output }) : output;
  });
  // A command's output may be anyone's text, so it names no files. Those in typed arguments come with the message.
  const files = await ports.filesNamedIn(await expandSkill(skill, invocation, async () => ''), args, context);
  const loaded = ports.text('reminders/skill', { name: skill.name, folder: hasOwnFiles && folder, instructions });
  return [loaded, ...files].join('\n\n');
}
