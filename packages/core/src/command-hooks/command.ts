import { existsSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentScope, Tree } from '@tongs/foundation';
import { type ProgramResult, runProgram } from '@tongs/foundation/processes';
import { nameInTree } from '@tongs/foundation/project';
import type { Action, CommandHook } from './config.ts';

/** bash reads ~/.bashrc when its input is a socket, as a child's pipes are. */
const [SHELL = '', ...SHELL_FLAGS] = existsSync('/bin/bash') ? ['/bin/bash', '--norc'] : ['/bin/sh'];
/** What a shell sets by itself. */
const SHELLS_OWN = ['_', 'SHLVL', 'PWD', 'OLDPWD'];
const PRINT_ENV = 'process.stdout.write(JSON.stringify(process.env))';

export interface CommandPlace {
  tree: Tree;
  home: string;
  env: NodeJS.ProcessEnv;
  /** For all later commands. A variable without a value is unset. */
  setVariables(variables: NodeJS.ProcessEnv): void;
}

export async function runCommand(
  hook: CommandHook & Extract<Action, { type: 'command' }>,
  input: object,
  agent: Pick<AgentScope, 'tree' | 'cwd'>,
  place: CommandPlace,
  signal: AbortSignal,
): Promise<ProgramResult> {
  const { tree, env } = place;
  const project = hook.folder ?? tree.root;
  // A project's hook names its scripts from its own folder, which a sub-agent's worktree has too.
  const own = agent.tree.id === tree.id ? project : join(agent.tree.root, nameInTree(tree, project));
  const cwd = [hook.folder ? own : agent.cwd, project].find((folder) => existsSync(folder)) ?? '/';
  // The file is run as a script, so it lies where no sandboxed command can write.
  const scratch = hook.event === 'SessionStart' ? mkdtempSync(join(place.home, 'hook-env-')) : undefined;
  const envFile = scratch && join(scratch, 'env.sh');
  const variables: Record<string, string> = {
    CLAUDE_PROJECT_DIR: project,
    ...(hook.pluginRoot && { CLAUDE_PLUGIN_ROOT: hook.pluginRoot }),
    ...(envFile && { CLAUDE_ENV_FILE: envFile }),
  };
  // A shell expands the variables itself, so that a folder's name never becomes code.
  const expand = (text: string): string => text.replace(/\$\{(\w+)\}/g, (whole, key) => variables[key] ?? whole);
  const [program = '', ...args] = hook.args
    ? [hook.command, ...hook.args].map(expand)
    : [SHELL, ...SHELL_FLAGS, '-c', hook.command];
  try {
    if (envFile) writeFileSync(envFile, '');
    const options = { cwd, env: { ...env, ...variables }, signal };
    const result = await runProgram(program, args, { ...options, input: `${JSON.stringify(input)}\n` });
    if (envFile && statSync(envFile, { throwIfNoEntry: false })?.size)
      await inTurn(() => takeVariables(envFile, variables, { cwd, signal }, place));
    return result;
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

let lastTaken: Promise<unknown> = Promise.resolve();

/** Hooks run together, and two of them may both add to PATH. */
function inTurn(work: () => Promise<void>): Promise<void> {
  const taken = lastTaken.then(work);
  lastTaken = taken.catch(() => {});
  return taken;
}

async function takeVariables(
  file: string,
  given: Record<string, string>,
  options: { cwd: string; signal: AbortSignal },
  place: CommandPlace,
): Promise<void> {
  const before: NodeJS.ProcessEnv = { ...place.env, ...given };
  const script = 'set -a; . "$0" >&2; exec "$1" -e "$2"';
  const { code, stdout, stderr } = await runProgram(
    SHELL,
    [...SHELL_FLAGS, '-c', script, file, process.execPath, PRINT_ENV],
    { ...options, env: before },
  );
  if (code !== 0 || !stdout) throw new Error(`what it wrote to CLAUDE_ENV_FILE does not run. ${stderr.trim()}`);
  const after: NodeJS.ProcessEnv = JSON.parse(stdout);
  const changed = Object.keys({ ...before, ...after }).filter(
    (name) => before[name] !== after[name] && !SHELLS_OWN.includes(name),
  );
  place.setVariables(Object.fromEntries(changed.map((name) => [name, after[name]])));
}
