import type { ToolResult, Tree } from '@tongs/foundation';
import { Slots } from '@tongs/foundation/waiting';
import { DEFAULT_AGENT } from '@tongs/prompt/agents';
import { installedAgents } from '@tongs/provider/external';
import type { Feature } from '../../host/host.ts';
import { runSubAgent } from '../../thread/sub-agent.ts';
import { inWorktree, openWorkplace } from '../undo/in-worktree.ts';
import { type Assignment, agentTool } from './tool.ts';

const DEFAULT_AT_ONCE = 4;

export const subAgents: Feature = async ({ workspace, prompter, checkpoints, runner, createThread, text }) => {
  const slots = new Slots(() => workspace.settings.maxSubAgents ?? DEFAULT_AT_ONCE);
  const running = new Set<Promise<unknown>>();

  const work = async (assignment: Assignment, signal: AbortSignal): Promise<ToolResult> => {
    const { parent, definition } = assignment;
    const runIn = async (tree?: Tree): Promise<ToolResult> => {
      const result = await runSubAgent(runner, await createThread({ parent, definition, tree }), assignment, signal);
      if (result.outcome === 'done') return { text: result.text };
      return { text: `The sub-agent did not finish. ${result.text}`, isError: true };
    };
    if (!assignment.worktree) return runIn();
    return inWorktree(await openWorkplace(checkpoints, parent, assignment.label, signal), runIn);
  };
  const delegate = (assignment: Assignment, signal: AbortSignal): Promise<ToolResult> => {
    const result = slots.use(signal, () => work(assignment, signal));
    running.add(result);
    return result.finally(() => running.delete(result));
  };

  const definitions = (await prompter.definitions()).filter(({ id }) => id !== DEFAULT_AGENT);
  const tools = [agentTool(definitions, installedAgents(workspace), text, delegate)];
  return { tools: () => tools, close: async () => void (await Promise.allSettled(running)) };
};
