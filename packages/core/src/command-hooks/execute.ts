import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type AgentScope, messageOf, type Tree } from '@tongs/foundation';
import { runProgram } from '@tongs/foundation/processes';
import { nameInTree } from '@tongs/foundation/project';
import { type Answer, readAnswer } from './answer.ts';
import type { CommandHook } from './config.ts';

const DEFAULT_TIMEOUT_SECONDS = 600;
/** Quitting waits for these. */
const SESSION_END_TIMEOUT_SECONDS = 5;
const MAX_TIMEOUT_SECONDS = 86_400;
const MAX_NAMED_CHARACTERS = 120;
/** bash reads ~/.bashrc when its input is a socket, as a child's pipes are. */
const SHELL = existsSync('/bin/bash') ? ['/bin/bash', '--norc'] : ['/bin/sh'];

export interface HookPlace {
  tree: Tree;
  env: NodeJS.ProcessEnv;
}

/** Runs one hook with `input` on its standard input. Rejects only when `signal` fires. */
export async function executeHook(
  hook: CommandHook,
  input: object,
  agent: Pick<AgentScope, 'tree' | 'cwd'>,
  { tree, env }: HookPlace,
  signal: AbortSignal,
): Promise<Answer> {
  const name = `The ${hook.event} hook \`${hook.command.slice(0, MAX_NAMED_CHARACTERS)}\``;
  const seconds = hook.timeout ?? (hook.event === 'SessionEnd' ? SESSION_END_TIMEOUT_SECONDS : DEFAULT_TIMEOUT_SECONDS);
  const overrun = new AbortController();
  const timer = setTimeout(() => overrun.abort(), Math.min(seconds, MAX_TIMEOUT_SECONDS) * 1000);
  const project = hook.folder ?? tree.root;
  // A project's hook names its scripts from its own folder, which a sub-agent's worktree has too.
  const own = agent.tree.id === tree.id ? project : join(agent.tree.root, nameInTree(tree, project));
  const variables: Record<string, string> = {
    CLAUDE_PROJECT_DIR: project,
    ...(hook.pluginRoot && { CLAUDE_PLUGIN_ROOT: hook.pluginRoot }),
  };
  // A shell expands the variables itself, so that a folder's name never becomes code.
  const expand = (text: string): string => text.replace(/\$\{(\w+)\}/g, (whole, key) => variables[key] ?? whole);
  const [program = '', ...args] = hook.args ? [hook.command, ...hook.args].map(expand) : [...SHELL, '-c', hook.command];
  try {
    const result = await runProgram(program, args, {
      cwd: [hook.folder ? own : agent.cwd, project].find((folder) => existsSync(folder)) ?? '/',
      env: { ...env, ...variables },
      input: `${JSON.stringify(input)}\n`,
      signal: AbortSignal.any([signal, overrun.signal]),
    });
    return readAnswer(name, result);
  } catch (error) {
    signal.throwIfAborted();
    const cause = overrun.signal.aborted ? `timed out after ${seconds} s` : `could not start: ${messageOf(error)}`;
    return { broken: `${name} ${cause}.` };
  } finally {
    clearTimeout(timer);
  }
}
