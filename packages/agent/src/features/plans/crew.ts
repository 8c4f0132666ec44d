import type { AgentDefinition, RenderText, RunResult, ToolMessage, Tree } from '@tongs/foundation';
import type { Host } from '../../host/host.ts';
import type { CallContext } from '../../pipeline/call.ts';
import { runSubAgent, type SubAgentMessage } from '../../thread/sub-agent.ts';
import type { Thread } from '../../thread/thread.ts';

export type Role = Partial<AgentDefinition> & { id: string };

/** How a plan's stages get work done: through sub-agents on the one loop, and tools through the one pipeline. */
export interface Crew {
  hire(role: Role, where?: { tree?: Tree; model?: string }): Promise<Thread>;
  run(thread: Thread, message: SubAgentMessage, signal: AbortSignal): Promise<RunResult>;
  runTool(name: string, input: Record<string, unknown>, context: CallContext): Promise<ToolMessage>;
  text: RenderText;
}

export const crewOf = ({
  main,
  runner,
  createThread,
  runTool,
  text,
}: Pick<Host, 'main' | 'runner' | 'createThread' | 'runTool' | 'text'>): Crew => ({
  hire: (role, where) =>
    createThread({
      parent: main,
      definition: { name: role.id, description: '', source: 'built-in', ...role },
      ...where,
    }),
  run: (thread, message, stop) => runSubAgent(runner, thread, message, stop),
  runTool,
  text,
});
