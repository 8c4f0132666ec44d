import { spawn } from '@lydell/node-pty';
import type { CommandSpec, RunningCommand } from '@tongs/foundation';
import { ProcessFamily } from '@tongs/foundation/processes';
import xterm from '@xterm/headless';
import { argvToStart } from './descriptors.ts';
import type { Launch } from './launch.ts';
import { followLifetime } from './lifetime.ts';

const SIZE = { cols: 120, rows: 40 };
const MAX_UNDRAWN_BYTES = 262_144;

/** Runs the process on a pseudo-terminal, and keeps the screen that a person would see. */
export function startInTerminal(launch: Launch, spec: CommandSpec): RunningCommand {
  const { env, helpers } = launch;
  const [program = '', ...args] = argvToStart(launch);
  const family = new ProcessFamily();
  const terminal = new xterm.Terminal({ ...SIZE, scrollback: SIZE.rows, allowProposedApi: true, logLevel: 'off' });
  const pty = spawn(program, args, { ...SIZE, cwd: spec.cwd, env: { ...env, ...family.mark }, encoding: null });
  family.setLeader(pty.pid);

  let undrawn = 0;
  pty.onData((data) => {
    const chunk = Buffer.from(data);
    spec.onOutput(chunk);
    undrawn += chunk.length;
    if (undrawn > MAX_UNDRAWN_BYTES) pty.pause();
    terminal.write(chunk, () => {
      undrawn -= chunk.length;
      if (undrawn === 0) pty.resume();
    });
  });

  let open = true;
  const write = (text: string): void => {
    if (open) pty.write(text);
  };
  // Programs ask the terminal where its cursor is, and wait for the answer.
  terminal.onData(write);
  const exit = new Promise<number | null>((resolve) => {
    pty.onExit(({ exitCode, signal }) => {
      open = false;
      family.leaderExited();
      resolve(signal ? null : exitCode);
    });
  });

  return {
    ...followLifetime(family, exit, exit, helpers),
    write: (text) => write(text.replace(/\r?\n/g, '\r')),
    async screen() {
      await new Promise<void>((drawn) => terminal.write('', drawn));
      const { active } = terminal.buffer;
      let text = '';
      for (let row = 0; row < active.length; row++) {
        const line = active.getLine(row);
        // Wrapped lines are joined, so that a secret that crosses the edge is still recognised.
        text += `${row && !line?.isWrapped ? '\n' : ''}${line?.translateToString(true) ?? ''}`;
      }
      return text.trimEnd();
    },
  };
}
