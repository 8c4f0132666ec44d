import {
  type AgentDefinition,
  type AgentScope,
  defineTool,
  type RenderText,
  type Tool,
  ToolError,
  type ToolResult,
} from '@tongs/foundation';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import * as z from 'zod';

const DEFAULT_TYPE = 'general';
const LABEL_LENGTH = 60;
const DESCRIPTION_LENGTH = 200;

export interface Assignment {
  parent: AgentScope;
  definition: AgentDefinition;
  prompt: string;
  label: string;
  callId: string;
  worktree: boolean;
}

export function agentTool(
  definitions: AgentDefinition[],
  installed: string[],
  text: RenderText,
  delegate: (assignment: Assignment, signal: AbortSignal) => Promise<ToolResult>,
): Tool {
  // The template describes the built-in ones, in fewer words.
  const custom = definitions
    .filter(({ source }) => source !== 'built-in')
    .map(({ id, description }) => ({ id, description: truncated(description, DESCRIPTION_LENGTH) }));
  return defineTool({
    name: 'agent',
    description: text('tools/agent', { custom, installed }),
    input: z.object({ prompt: z.string(), subagent_type: z.string().optional(), worktree: z.boolean().optional() }),
    otherNames: { message: 'prompt', agent_type: 'subagent_type', model: null, run_in_background: null },
    reshape: ({ isolation, ...rest }) =>
      isolation === 'worktree' ? { worktree: true, ...rest } : { isolation, ...rest },
    prepare({ prompt, subagent_type: type = DEFAULT_TYPE, worktree = false }, parent) {
      const definition = findDefinition(definitions, type);
      if (!prompt.trim()) throw new ToolError('The prompt is empty. Describe the whole task.');
      const label = `${definition.id}: ${collapseSpace(truncated(prompt.trim(), LABEL_LENGTH))}`;
      return {
        title: `Agent ${label}`,
        // Each of the sub-agent's own calls is judged.
        access: [],
        run: ({ callId, signal }) => delegate({ parent, definition, prompt, label, callId, worktree }, signal),
      };
    },
  });
}

function findDefinition(definitions: AgentDefinition[], type: string): AgentDefinition {
  const wanted = type.toLowerCase().replace('general-purpose', DEFAULT_TYPE);
  const found = definitions.find(({ id }) => id === type) ?? definitions.find(({ id }) => id.toLowerCase() === wanted);
  if (found) return found;
  throw new ToolError(`Unknown subagent_type "${type}". Use one of: ${definitions.map(({ id }) => id).join(', ')}.`);
}
