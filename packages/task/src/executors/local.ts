import type { Executor } from '@tongs/foundation';
import { launch } from './launch.ts';
import { type Shell, shellLaunch } from './shell.ts';

export function localExecutor(shell: Shell): Executor {
  return {
    kind: 'local',
    start: async (spec, signal) => launch(shellLaunch(shell, spec), spec, signal),
    close: async () => {},
  };
}

/** Like the local one, but every command has a terminal. */
export function ptyExecutor(shell: Shell): Executor {
  const local = localExecutor(shell);
  return { ...local, kind: 'pty', start: (spec, signal) => local.start({ ...spec, terminal: true }, signal) };
}
