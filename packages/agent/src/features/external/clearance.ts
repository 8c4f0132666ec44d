import { type HookContext, messageOf, OPAQUE_ACCESS, UserError } from '@tongs/foundation';
import { agentRestrictions, cite, type Rule } from '@tongs/foundation/permissions';
import { randomHex } from '@tongs/foundation/random';
import type { ToolPipeline } from '../../pipeline/pipeline.ts';

export interface ClearanceParts {
  pipeline: Pick<ToolPipeline, 'authorize'>;
  rules: Rule[];
  /** The administrator's files. */
  managed: string[];
  hasBudget: boolean;
  /** The tools that the agent's definition, its parents and the rules leave it. */
  toolNames: string[];
  mayEdit: boolean;
}

const NETWORK_TOOLS = ['web_fetch', 'web_search', 'network'];

/** The name that rules give to letting an agent act with its own tools, such as `run_codex`. */
const ruleName = ({ scope }: HookContext): string => `run_${scope.definition.id.toLowerCase().replace(/\W/g, '_')}`;

const mayChange = ({ toolNames, mayEdit }: ClearanceParts, { scope }: HookContext): boolean =>
  scope.mode !== 'plan' && toolNames.includes('bash') && mayEdit;

const isManaged = ({ managed }: ClearanceParts, { source }: Rule): boolean => managed.includes(source);

const isWaived = ({ rules }: ClearanceParts, context: HookContext): boolean =>
  rules.some(({ effect, tool }) => effect === 'allow' && tool === ruleName(context));

/** The deny and ask rules on these tools, which an agent that does not ask would pass by, unless they are waived. */
function unenforceable(parts: ClearanceParts, context: HookContext, tools: string[]): Rule[] {
  const ofManaged = { ...parts, rules: parts.rules.filter((rule) => isManaged(parts, rule)) };
  return [...parts.rules, ...agentRestrictions(context.scope)].filter(
    (rule) =>
      rule.effect !== 'allow' &&
      tools.includes(rule.tool) &&
      !isWaived(isManaged(parts, rule) ? ofManaged : parts, context),
  );
}

interface Start {
  title: string;
  /** The promise that tongs cannot keep for this agent. */
  caveat: string;
  passedBy: Rule[];
}

/** Asks in every mode but `bypassPermissions`. Resolves to the reason if it is refused. */
async function request(
  parts: ClearanceParts,
  context: HookContext,
  { title, caveat: always, passedBy }: Start,
): Promise<string | undefined> {
  const name = ruleName(context);
  const binding = passedBy.find((rule) => isManaged(parts, rule));
  if (binding) return `It cannot be held to the ${cite(binding)}. Only an allow rule ${name} there waives that.`;
  const caveat = parts.hasBudget ? `${always} A budget acts only on what it reports, after each call.` : always;
  const texts = [...new Set(passedBy.map(({ text }) => text))];
  const reason = texts.length ? `${caveat} It cannot be held to the rules ${texts.join(', ')}.` : caveat;
  // Plan mode refuses whatever is opaque, but lets an agent start that can only read.
  const planning = context.scope.mode === 'plan';
  const mustAsk = passedBy.length > 0 || (planning && !isWaived(parts, context));
  try {
    await parts.pipeline.authorize(
      {
        call: { type: 'tool_call', id: `own_${randomHex(12)}`, name, input: {} },
        prepared: {
          title,
          access: planning ? [] : OPAQUE_ACCESS,
          preview: mustAsk ? undefined : async () => ({ kind: 'text', text: caveat }),
        },
        permission: mustAsk ? { decision: 'ask', reason } : undefined,
      },
      context,
    );
    return undefined;
  } catch (error) {
    context.signal.throwIfAborted();
    return context.scope.attended ? messageOf(error) : `${reason} To allow it: --allowedTools ${name}`;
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
  const limits = (...tools: string[]): Rule[] => unenforceable(parts, context, tools);
  const passedBy = limits('read', 'edit', 'write', 'bash');
  const writes = mayChange(parts, context);
  const bypass = scope.mode === 'bypassPermissions';
  const rights = { writes, network: writes && bypass && !limits(...NETWORK_TOOLS).length };

  const refusal = await request(parts, context, {
    title: `Let Codex ${writes ? 'edit the project and ' : ''}run commands in its sandbox, with secrets unmasked`,
    caveat: 'What Codex reads reaches its model unmasked, secrets included.',
    passedBy: writes ? passedBy : limits('read'),
  });
  if (!refusal) return rights;
  if (!bypass || limits('read').length) throw new UserError(`Codex did not start. ${refusal}`);
  scope.emit({ type: 'notice', level: 'warning', text: `Codex may only read, and not edit. ${refusal}` });
  return { writes: false, network: false };
}

/** An ACP agent is a program with the user's rights, which asks only when it chooses to. */
export async function clearAcp(parts: ClearanceParts, context: HookContext, command: string): Promise<void> {
  const { definition } = context.scope;
  refuseIfDenied(parts, context);
  if (!mayChange(parts, context)) {
    throw new UserError(
      `tongs cannot keep the ACP agent ${definition.id} from changing things, so it does not run in plan mode or without the bash and edit tools.`,
    );
  }
  const refusal = await request(parts, context, {
    title: `Start ${definition.id} (${command}) outside the sandbox`,
    caveat: 'An ACP agent is not confined: it runs with your rights, and what it reads reaches its model unmasked.',
    passedBy: unenforceable(parts, context, ['read', 'edit', 'write', 'bash', ...NETWORK_TOOLS]),
  });
  if (refusal) throw new UserError(`${definition.id} did not start. ${refusal}`);
}
