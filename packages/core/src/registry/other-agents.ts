// The calls that models have learnt in Codex and Claude Code.
import { resolve } from 'node:path';

/** Such a name counts only while no tool has it, as a plugin's may. */
export const OTHER_NAMES = new Map([
  ['shell', 'bash'],
  ['shell_command', 'bash'],
  ['exec_command', 'bash'],
  ['local_shell', 'bash'],
  ['container.exec', 'bash'],
  ['update_plan', 'todo'],
  ['read_file', 'read'],
  ['view_image', 'read'],
  ['grep_files', 'grep'],
  ['NotebookEdit', 'edit'],
  ['TaskOutput', 'task_output'],
  ['BashOutput', 'task_output'],
  ['TaskStop', 'task_stop'],
  ['KillShell', 'task_stop'],
]);

const PIPED_PATCH = /^\s*apply_patch +<< *(['"]?)(\w+)\1\n((?:(?!\2\n).*\n)*)\2\s*$/;

/** Codex also takes a patch as a command. Nothing if the command does more, or runs in another folder. */
export function patchIn(
  { cmd, command = cmd, workdir, cwd }: Record<string, unknown>,
  start: string,
): string | undefined {
  if (resolve(start, String(workdir ?? cwd ?? '')) !== start) return undefined;
  const words = [command].flat();
  const last = words.at(-1);
  if (typeof last !== 'string') return undefined;
  return words.length === 2 && words[0] === 'apply_patch' ? last : PIPED_PATCH.exec(last)?.[3];
}
