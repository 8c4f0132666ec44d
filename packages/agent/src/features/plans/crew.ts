import type { AgentDefinition, RenderText, RunResult, ToolMessage, Tree } from '@tongs/foundation';
import type { CallContext } from '../../pipeline/call.ts';
import type { SubAgentMessage } from '../../thread/sub-agent.ts';
import type { Thread } from '../../thread/thread.ts';

/** How a plan's stages get work done: through sub-agents on the one loop, and tools through the one pipeline. */
export interface Crew {
  hire(
    role: Partial<AgentDefinition> & { id: string; prompt: string },
    where?: { tree?: Tree; model?: string },
  ): Promise<Thread>;
  run(thread: Thread, message: SubAgentMessage, signal: AbortSignal): Promise<RunResult>;
  runTool(name: string, input: Record<string, unknown>, context: CallContext): Promise<ToolMessage>;
  text: RenderText;
}
