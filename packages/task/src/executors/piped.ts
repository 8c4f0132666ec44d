import type { ChildProcess, StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { type CommandSpec, codeOf, messageOf, type RunningCommand, ToolError } from '@tongs/foundation';
import { ProcessFamily, spawnOwned } from '@tongs/foundation/processes';
import { argvToStart } from './descriptors.ts';
import type { Launch } from './launch.ts';
import { followLifetime } from './lifetime.ts';
import { openOutputPipe } from './output-pipe.ts';

const MAX_REPORT_CHARACTERS = 8192;

export async function startPiped(launch: Launch, spec: CommandSpec, signal: AbortSignal): Promise<RunningCommand> {
  const pipe = await openOutputPipe();
  const output = pipe?.writer ?? 'pipe';
  const stdio: StdioOptions = [spec.takesInput ? 'pipe' : 'ignore', output, output];
  if (launch.reportsOn) stdio[launch.reportsOn] = 'pipe';

  const family = new ProcessFamily();
  let child: ChildProcess;
  let reader: Socket | undefined;
  try {
    signal.throwIfAborted();
    const [program = '', ...args] = argvToStart(launch);
    child = spawnOwned(program, args, { cwd: spec.cwd, env: launch.env, stdio }, family);
    if (child.pid === undefined) await once(child, 'spawn');
  } catch (error) {
    if (error instanceof ToolError) throw error;
    const cause = codeOf(error) === 'E2BIG' ? 'it is too long. Write it to a file and run that' : messageOf(error);
    throw new ToolError(`The command could not start: ${cause}.`);
  } finally {
    reader = pipe?.read(spec.onOutput);
  }
  child.stdin?.on('error', () => {});

  const streams = [reader, ...child.stdio.slice(1)].filter((stream) => stream) as Socket[];
  const reports = launch.reportsOn && (child.stdio[launch.reportsOn] as Socket);
  const exit = new Promise<number | null>((resolve) => {
    child.once('exit', resolve);
    if (reports) readReports(reports, spec, resolve);
  });
  for (const stream of [child.stdout, child.stderr]) if (stream !== reports) stream?.on('data', spec.onOutput);
  const closed = Promise.allSettled(streams.map((stream) => once(stream, 'close')));

  const lifetime = followLifetime(family, exit, closed, launch.helpers);
  void lifetime.ended.then(() => {
    for (const stream of [child.stdin, ...streams]) stream?.destroy();
  });
  return {
    ...lifetime,
    write(text) {
      // A pipe has no line discipline, so Ctrl+D is given its meaning here.
      const [data = '', ...afterEnd] = text.split('\x04');
      child.stdin?.write(data);
      if (afterEnd.length) child.stdin?.end();
    },
  };
}

/** Lines that are no report are a container engine's own errors. */
function readReports(stream: Socket, spec: CommandSpec, onExit: (code: number) => void): void {
  let rest = '';
  stream.setEncoding('utf8').on('data', (text: string) => {
    const lines = (rest + text).split('\n');
    rest = (lines.pop() ?? '').slice(-MAX_REPORT_CHARACTERS);
    for (const line of lines) {
      if (line.startsWith('\0cwd ')) spec.onCwd?.(line.slice('\0cwd '.length));
      else if (line.startsWith('\0exit ')) onExit(Number(line.slice('\0exit '.length)));
      else spec.onOutput(Buffer.from(`${line}\n`));
    }
  });
}
