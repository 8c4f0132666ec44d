import type { AgentScope, RenderText, RunContext, Task, Tasks, ToolResult } from '@tongs/foundation';
import { isInside, shownPath } from '@tongs/foundation/paths';
import { waitAtMost } from '@tongs/foundation/waiting';
import { outputLimit, waitLimit } from './limits.ts';
import type { BashInput } from './tool.ts';

const DEFAULT_TIMEOUT_MS = 120_000;
/** The person who watches their own command stops it themselves. */
const WATCHED_TIMEOUT_MS = 86_400_000;
/** Long enough to catch a command that fails at once, or a REPL's first prompt. */
const FIRST_LOOK_MS = { pipe: 300, terminal: 3000 };
/** The pipeline leaves a stopped tool behind after 80 ms. */
const STOP_WAIT_MS = 30;

interface Surroundings {
  scope: AgentScope;
  cwd: string;
  setCwd(folder: string): void;
  text: RenderText;
  tasks: Tasks;
}

export async function runCommand(args: BashInput, around: Surroundings, context: RunContext): Promise<ToolResult> {
  const { scope, cwd, text, tasks } = around;
  const { signal, background, confined, readOnly, shown, callId, onOutput } = context;
  const { command, pty: terminal } = args;
  const inBackground = Boolean(args.run_in_background || terminal);
  // On a terminal, the shell cannot report the folder that it ends in, which is all that `cd` is for.
  const onInput = /^cd\b[^;&|]*$/.test(command) ? undefined : context.onInput;
  const timeoutMs = onInput ? WATCHED_TIMEOUT_MS : waitLimit(args.timeout, DEFAULT_TIMEOUT_MS);
  const startedAt = performance.now();

  let lastCwd = cwd;
  const onCwd = (folder: string): void => {
    lastCwd = folder || scope.cwd;
  };
  const outsideSandbox = args.outside_sandbox ?? false;
  const task = await tasks.start(
    {
      command,
      cwd,
      scope,
      confined,
      readOnly,
      shown,
      callId,
      outsideSandbox,
      terminal,
      takesInput: inBackground,
      onOutput,
      onCwd,
      ...(onInput && { terminal: true, ownShell: true }),
    },
    signal,
  );
  onInput?.((typed) => task.write(typed));

  const firstLook = terminal
    ? ({ until: 'quiet', timeoutMs: FIRST_LOOK_MS.terminal } as const)
    : ({ until: 'exit', timeoutMs: FIRST_LOOK_MS.pipe } as const);
  await task.wait(inBackground ? firstLook : { until: 'exit', timeoutMs }, AbortSignal.any([signal, background]));

  const remarks: string[] = [];
  const unfinished = task.exitCode === undefined;
  const timedOut = unfinished && !inBackground && !background.aborted && !signal.aborted;
  let taskId: string | undefined;
  if (signal.aborted && task.running) {
    const stopping = task.stop();
    context.windsDown?.(stopping);
    await waitAtMost(STOP_WAIT_MS, stopping);
    remarks.push('The user stopped this command before it finished.');
  } else if (timedOut) {
    await task.stop();
    remarks.push(`Timed out after ${timeoutMs / 1000} s and was killed. Raise timeout, or use run_in_background.`);
  } else {
    if (task.exitCode) remarks.push(`Exit code ${task.exitCode}`);
    if (task.exitCode === null) remarks.push('A signal ended the command.');
    if (!inBackground && lastCwd !== cwd) remarks.push(moveTo(lastCwd, around));
    if (task.running || inBackground) {
      taskId = tasks.detach(task);
      remarks.push(text('reminders/task-started', describeStart(task, background.aborted)));
    }
  }

  const exitCode = task.exitCode ?? null;
  const output = await task.read(outputLimit(scope.model), signal);
  const printedLines = remarks.length ? (output ? output.split('\n').length : 0) : undefined;
  return {
    text: [output, ...remarks].filter(Boolean).join('\n'),
    isError: taskId && unfinished ? false : timedOut || exitCode !== 0,
    details: {
      kind: 'command',
      exitCode,
      durationMs: Math.round(performance.now() - startedAt),
      timedOut,
      taskId,
      printedLines,
    },
  };
}

function describeStart({ id, running, exitCode, takesInput }: Task, byUser: boolean): Record<string, unknown> {
  return { id, running, takesInput, byUser, leftBehind: exitCode !== undefined };
}

/** The working directory stays inside the project, where paths mean what permissions take them to mean. */
function moveTo(folder: string, { scope: { tree, cwd }, setCwd }: Surroundings): string {
  const next = isInside(folder, tree.root) ? folder : cwd;
  setCwd(next);
  if (next === tree.root && cwd === next) return '[The next command starts in the project root.]';
  return `[The next command starts in ${next === cwd ? next : shownPath(cwd, next)}.]`;
}
