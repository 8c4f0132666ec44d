import type { ToolResult } from '@tongs/foundation';
import { runSubAgent } from '../sub-agents/run.ts';
import { Slots } from '../sub-agents/slots.ts';
import { type Assignment, agentTool } from '../sub-agents/tool.ts';
import type { Feature } from './host.ts';

const DEFAULT_AT_ONCE = 4;

export const subAgents: Feature = async ({ workspace, prompter, runner, createThread, text }) => {
  const slots = new Slots(() => workspace.settings.maxSubAgents ?? DEFAULT_AT_ONCE);
  const running = new Set<Promise<unknown>>();

  const work = async (assignment: Assignment, signal: AbortSignal): Promise<ToolResult> => {
    const { parent, definition } = assignment;
    const { outcome, text: report } = await runSubAgent(
      runner,
      await createThread({ parent, definition }),
      assignment,
      signal,
    );
    return outcome === 'done' ? { text: report } : { text: `The sub-agent did not finish. ${report}`, isError: true };
  };
  const delegate = (assignment: Assignment, signal: AbortSignal): Promise<ToolResult> => {
    const result = slots.use(signal, () => work(assignment, signal));
    running.add(result);
    return result.finally(() => running.delete(result));
  };

  const tools = [agentTool(await prompter.definitions(), text, delegate)];
  return { tools: () => tools, close: async () => void (await Promise.allSettled(running)) };
};
