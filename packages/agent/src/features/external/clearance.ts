import { type HookContext, messageOf, OPAQUE_ACCESS, UserError } from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';
import type { ToolPipeline } from '../../pipeline/pipeline.ts';

export interface ClearanceParts {
  pipeline: Pick<ToolPipeline, 'authorize'>;
  rules: { text: string; effect: string; tool: string }[];
  /** The tools that the agent's definition, its parents and the rules leave it. */
  toolNames: string[];
  mayEdit: boolean;
}

/** The name that rules give to letting an agent act with its own tools, such as `run_codex`. */
const ruleName = ({ scope }: HookContext): string => `run_${scope.definition.id.toLowerCase().replace(/\W/g, '_')}`;

const mayChange = ({ toolNames, mayEdit }: ClearanceParts, { scope }: HookContext): boolean =>
  scope.mode !== 'plan' && toolNames.includes('bash') && mayEdit;

/** The deny and ask rules on these tools, which an agent that does not ask would pass by. The user can waive them. */
function unenforceable({ rules }: ClearanceParts, context: HookContext, tools: string[]): string[] {
  if (rules.some(({ effect, tool }) => effect === 'allow' && tool === ruleName(context))) return [];
  return rules.filter(({ effect, tool }) => effect !== 'allow' && tools.includes(tool)).map(({ text }) => text);
}

/** Resolves to the reason if it is refused. */
async function request(
  { pipeline }: ClearanceParts,
  context: HookContext,
  title: string,
  passedBy: string[],
): Promise<string | undefined> {
  const name = ruleName(context);
  const blind = passedBy.length ? `It cannot be held to the rules ${passedBy.join(', ')}.` : undefined;
  try {
    await pipeline.authorize(
      {
        call: { type: 'tool_call', id: `own_${randomHex(12)}`, name, input: {} },
        prepared: { title, access: OPAQUE_ACCESS },
        permission: blind ? { decision: 'ask', reason: blind } : undefined,
      },
      context,
    );
    return undefined;
  } catch (error) {
    context.signal.throwIfAborted();
    if (context.scope.attended) return messageOf(error);
    return `${blind ?? 'That needs approval.'} To allow it: --allowedTools ${name}`;
  }
}

function refuseIfDenied({ rules }: ClearanceParts, context: HookContext): void {
  const denial = rules.find(({ effect, tool }) => effect === 'deny' && tool === ruleName(context));
  if (denial) throw new UserError(`The deny rule ${denial.text} forbids this agent.`);
}

/** Codex never asks, so its rights are settled before it starts. */
export async function clearCodex(
  parts: ClearanceParts,
  context: HookContext,
): Promise<{ writes: boolean; network: boolean }> {
  const { scope } = context;
  refuseIfDenied(parts, context);
  const limits = (...tools: string[]): string[] => unenforceable(parts, context, tools);
  const passedBy = limits('read', 'edit', 'write', 'bash');
  const writes = mayChange(parts, context);
  const bypass = scope.mode === 'bypassPermissions';
  const rights = { writes, network: writes && bypass && !limits('web_fetch', 'web_search').length };

  const mustAsk = writes ? passedBy.length || !(bypass || scope.mode === 'auto') : limits('read').length;
  const title = `Let Codex ${writes ? 'edit the project and ' : ''}run commands in its sandbox, without asking again`;
  const refusal = mustAsk ? await request(parts, context, title, passedBy) : undefined;
  if (!refusal) return rights;
  if (limits('read').length) throw new UserError(`Codex did not start. ${refusal}`);
  scope.emit({ type: 'notice', level: 'warning', text: `Codex may only read, and not edit. ${refusal}` });
  return { writes: false, network: false };
}

/** An ACP agent is a program with the user's rights, which asks only when it chooses to. */
export async function clearAcp(parts: ClearanceParts, context: HookContext, command: string): Promise<void> {
  const { definition, parent } = context.scope;
  refuseIfDenied(parts, context);
  if (!mayChange(parts, context)) {
    throw new UserError(
      `tongs cannot keep the ACP agent ${definition.id} from changing things, so it does not run in plan mode or without the bash and edit tools.`,
    );
  }
  // The user chose the main agent. A model chose this one.
  if (!parent) return;
  const title = `Start ${definition.id} (${command}) outside the sandbox`;
  const refusal = await request(
    parts,
    context,
    title,
    unenforceable(parts, context, ['read', 'edit', 'write', 'bash']),
  );
  if (refusal) throw new UserError(`${definition.id} did not start. ${refusal}`);
}
