import { basename } from 'node:path';
import { type CommandSpec, ToolError } from '@tongs/foundation';
import { findProgram } from '@tongs/foundation/processes';
import type { Launch } from './launch.ts';

export interface Shell {
  /** The `shell` setting, read for each command. */
  name(): string | undefined;
  env: NodeJS.ProcessEnv;
}

const POSIX_SHELLS = new Set(['sh', 'bash', 'dash', 'zsh', 'ksh', 'ash']);

/** Keeps programs from waiting for a pager, an editor or a password. */
export function unattendedEnv({ terminal, ownShell }: CommandSpec): Record<string, string> {
  const always = { PAGER: 'cat', GIT_PAGER: 'cat', MANPAGER: 'cat', PYTHONUNBUFFERED: '1' };
  if (terminal && !ownShell) return { ...always, TERM: 'xterm-256color' };
  return {
    ...always,
    TERM: 'dumb',
    EDITOR: 'false',
    VISUAL: 'false',
    // Git keeps the message that it proposes, as `rebase --continue` needs, and refuses an empty one.
    GIT_EDITOR: 'true',
    GIT_SEQUENCE_EDITOR: 'true',
    ...(!ownShell && { GIT_TERMINAL_PROMPT: '0' }),
  };
}

/** A clone can hold the files of a bare repository, whose settings would make `git status` there run a program. */
const readingEnv = ({ GIT_CONFIG_PARAMETERS: own = '' }: NodeJS.ProcessEnv): NodeJS.ProcessEnv => ({
  GIT_CONFIG_PARAMETERS: `${own} 'safe.bareRepository=explicit'`.trim(),
});

/** The arguments of a POSIX shell. If the command may change folder, they report the last one on descriptor 3. */
export function shellScript({ command, terminal, onCwd }: CommandSpec): { args: string[]; reports: boolean } {
  if (terminal || !onCwd || !/\b(cd|pushd|popd)\b/.test(command)) return { args: ['-c', command], reports: false };
  const report = `{ tongs_status=$?; set +ex; printf '\\000cwd %s\\n' "$(pwd -P)" >&3; } 2>/dev/null`;
  return { args: ['-c', `eval "shift; $1" 3>&-; ${report}; exit $tongs_status`, 'shell', command], reports: true };
}

/** Runs the command in the user's shell on this machine. */
export function shellLaunch(shell: Shell, spec: CommandSpec): Launch {
  const name = shell.name() ?? (spec.ownShell ? findProgram(shell.env.SHELL || 'bash', shell.env) : undefined);
  const program = name ? findProgram(name, shell.env) : (findProgram('bash', shell.env) ?? '/bin/sh');
  if (!program) {
    throw new ToolError(`The shell "${name}" was not found. The user must install it or change the "shell" setting.`);
  }
  const script = POSIX_SHELLS.has(basename(program)) ? shellScript(spec) : { args: ['-c', spec.command] };
  return {
    argv: [program, ...(spec.ownShell ? ['-i'] : []), ...script.args],
    env: { ...shell.env, ...unattendedEnv(spec), ...(spec.readOnly && readingEnv(shell.env)), PWD: spec.cwd },
    reportsOn: 'reports' in script && script.reports ? 3 : undefined,
  };
}
