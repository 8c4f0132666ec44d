import { type AgentScope, type Task, type Tasks, type Tool, ToolError, type ToolResult } from '@tongs/foundation';
import * as z from 'zod';
import { outputLimit, waitLimit } from './limits.ts';

const DEFAULT_WAIT_MS = 30_000;
const REPLY_WAIT_MS = 3000;

type Behaviour<Input> = Pick<Tool<Input>, 'input' | 'prepare'>;

const behaviour = <Input>(input: z.ZodType<Input>, prepare: Tool<Input>['prepare']): Behaviour<unknown> =>
  ({ input, prepare }) as Behaviour<unknown>;

const id = z.coerce.string();
const waiting = { pattern: z.string().optional(), timeout: z.number().optional() };

export const taskTools = (tasks: Tasks) => ({
  task_list: behaviour(z.object({}), () => ({
    title: 'List background tasks',
    access: [],
    async run() {
      const lines = tasks.list().map((task) => `${task.id} (${task.state}): ${task.command.slice(0, 200)}`);
      return { text: lines.join('\n') || 'There are no background tasks.' };
    },
  })),

  task_output: behaviour(z.object({ id, wait: z.boolean().optional(), ...waiting }), (args, scope) => {
    const task = tasks.get(args.id);
    const { pattern } = args;
    const waits = Boolean(pattern || (args.wait ?? args.timeout));
    return {
      title: waits ? `Wait for ${pattern ? `"${pattern}" from ` : ''}task ${task.id}` : `Read task ${task.id}`,
      access: [],
      async run({ signal, background }) {
        if (!waits) return report(task, scope, signal);
        const timeoutMs = waitLimit(args.timeout, DEFAULT_WAIT_MS);
        const until = pattern ? { pattern } : 'end';
        const reached = await task.wait({ until, timeoutMs }, AbortSignal.any([signal, background]));
        return report(task, scope, signal, reached ? undefined : missed(pattern));
      },
    };
  }),

  task_input: behaviour(
    z.object({ id, text: z.string(), enter: z.boolean().optional(), ...waiting }),
    (args, scope) => {
      const task = tasks.get(args.id);
      const { text, pattern } = args;
      checkTakesInput(task);
      // A line that is sent in pieces is judged whole.
      const command = task.unfinishedInput + text;
      const warning = `This is typed into task ${task.id}: ${task.command}`;
      return {
        title: `Send to task ${task.id}: ${text}`,
        access: [{ kind: 'command', command, cwd: task.cwd, outsideSandbox: !task.sandboxed }],
        preview: async () => ({ kind: 'command', command, warning }),
        async run({ signal, confined }) {
          checkTakesInput(task);
          if (task.unfinishedInput + text !== command) throw new ToolError('Send one input at a time.');
          if (confined && !task.sandboxed)
            throw new ToolError(`Task ${task.id} is not in the sandbox, so it got no input.`);
          task.write((args.enter ?? !/\p{Cc}$/u.test(text)) ? `${text}\n` : text);
          const timeoutMs = waitLimit(args.timeout, pattern ? DEFAULT_WAIT_MS : REPLY_WAIT_MS);
          const reached = await task.wait({ until: pattern ? { pattern } : 'quiet', timeoutMs }, signal);
          return report(task, scope, signal, reached || !pattern ? undefined : missed(pattern));
        },
      };
    },
  ),

  task_stop: behaviour(z.object({ id }), (args, scope) => {
    const task = tasks.get(args.id);
    return {
      title: `Stop task ${task.id}`,
      access: [],
      async run({ signal }) {
        await task.stop();
        return report(task, scope, signal);
      },
    };
  }),
});

function checkTakesInput(task: Task): void {
  if (!task.running) throw new ToolError(`Task ${task.id} takes no input: it ${task.state}.`);
  if (!task.takesInput) {
    throw new ToolError(`Task ${task.id} was started without input. Start it again with run_in_background or pty.`);
  }
}

const missed = (pattern: string | undefined): string =>
  pattern ? `"${pattern}" did not appear.` : 'The wait ended first.';

async function report(task: Task, scope: AgentScope, signal: AbortSignal, remark?: string): Promise<ToolResult> {
  const output = (await task.read(outputLimit(scope.model), signal)) || '(no new output)';
  return { text: `${output}\n[Task ${task.id}: ${task.state}.${remark ? ` ${remark}` : ''}]` };
}
