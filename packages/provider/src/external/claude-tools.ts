import type * as Sdk from '@anthropic-ai/claude-agent-sdk';
import { claudeToolName, type Delegation, type ToolDefinition } from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';
import * as z from 'zod';

const SERVER = 'tongs';
const PREFIX = `mcp__${SERVER}__`;
/** These take the same arguments in both, so Claude keeps the descriptions that it knows. */
const SHARED = ['bash', 'read', 'edit', 'write'];

export const withoutServer = (name: string): string => name.replace(PREFIX, '');

/**
 * Sends each of Claude's calls to tongs's tool of the same name. Approving its own tools would not do:
 * they would run outside the sandbox, with its key in their environment, and send secrets unmasked.
 */
export function toolOptions(
  sdk: typeof Sdk,
  job: Delegation,
  onRun: (callId: string) => void,
): Pick<Sdk.Options, 'tools' | 'toolAliases' | 'mcpServers' | 'strictMcpConfig' | 'canUseTool' | 'hooks'> {
  const lend = ({ name, description, inputSchema }: ToolDefinition) => {
    const { shape } = z.fromJSONSchema(inputSchema) as z.ZodObject;
    return sdk.tool(name, description, shape, async (input, extra) => {
      const id =
        (extra as { _meta?: Record<string, string> })._meta?.['claudecode/toolUseId'] ?? `own_${randomHex(12)}`;
      onRun(id);
      const { content, isError } = await job.runTool({ type: 'tool_call', id, name, input });
      return {
        isError,
        content: content.map((part) =>
          part.type === 'text' ? part : { type: part.type, data: part.data, mimeType: part.mediaType },
        ),
      };
    });
  };
  const onlyLent: Sdk.HookCallback = async (input) => {
    const lent = 'tool_name' in input && input.tool_name.startsWith(PREFIX);
    return {
      hookSpecificOutput: {
        hookEventName: 'PreToolUse',
        permissionDecision: lent ? 'allow' : 'deny',
        permissionDecisionReason: lent ? undefined : `Only the ${PREFIX}* tools run here.`,
      },
    };
  };
  const names = job.tools.map(({ name }) => name);
  return {
    tools: names.filter((name) => SHARED.includes(name)).map(claudeToolName),
    toolAliases: Object.fromEntries(names.map((name) => [claudeToolName(name), PREFIX + name])),
    mcpServers: { [SERVER]: sdk.createSdkMcpServer({ name: SERVER, tools: job.tools.map(lend), alwaysLoad: true }) },
    strictMcpConfig: true,
    hooks: {
      PreToolUse: [{ hooks: [onlyLent], onFailure: 'block' }],
      // The person may take long over a question about the budget.
      PostToolBatch: [{ hooks: [async () => ({ continue: await job.mayContinue() })], timeout: 24 * 3600 }],
    },
  };
}
