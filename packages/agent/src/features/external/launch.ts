import { type AgentProvider, type ExternalKind, type HookContext, UserError } from '@tongs/foundation';
import { CLOUD_KEYS } from '@tongs/foundation/secrets';
import { VENDORS } from '@tongs/provider/catalogue';
import {
  externalModel,
  loadAcp,
  loadClaude,
  loadCodex,
  requireVendorPackage,
  VENDOR_OF,
  type VendorAccess,
} from '@tongs/provider/external';
import { chosenCloud, Endpoints } from '@tongs/provider/gateway';
import { chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';
import type { Thread } from '../../thread/thread.ts';
import { clearAcp, clearCodex } from './clearance.ts';
import { type ExternalParts, ExternalProvider } from './provider.ts';

/** What an agent can log in with, besides the key that tongs has for its vendor. */
const LOGIN_VARIABLES = {
  claude: ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_CUSTOM_HEADERS', 'CLAUDE_CODE_OAUTH_TOKEN'],
  codex: ['CODEX_API_KEY'],
};

/** Readies an external agent for one run. This file loads when the first is about to. */
export async function externalProvider(
  host: Host,
  kind: ExternalKind,
  thread: Thread,
  signal: AbortSignal,
): Promise<AgentProvider<Thread>> {
  const { gateway, runner, prompter, pipeline, permissions, secrets, audit, checkpoints, spending, text } = host;
  const model = externalModel(kind, thread.model.name).id || undefined;
  // ACP agents read the instruction files themselves.
  const files = kind === 'acp' ? [] : prompter.instructions.forPrompt(thread);
  const instructions = [
    thread.definition.prompt,
    files.length && text('reminders/instructions', { files }),
    !thread.parent && host.options.appendSystemPrompt,
  ];
  return new ExternalProvider({
    pipeline,
    permissions,
    secrets,
    audit,
    checkpoints,
    text,
    ...(await launch(host, kind, { scope: thread, signal })),
    model,
    instructions: secrets.mask(instructions.filter(Boolean).join('\n\n')),
    tools: host.tools.definitions(thread),
    portsFor: (...args) => runner.portsFor(...args),
    exhausted: () => host.budgets.exhausted(thread.sessionId),
    logNotes: (scope) => runner.logNotes(scope),
    spend(usage, id, durationMs) {
      const name = id ? `${VENDOR_OF[kind]}/${id}` : thread.model.name;
      const costUsd = usage.costUsd ?? gateway.router.costOf(name, usage);
      spending.emit({ sessionId: thread.sessionId, model: name, usage: { ...usage, costUsd }, durationMs });
    },
  });
}

async function launch(
  host: Host,
  kind: ExternalKind,
  context: HookContext,
): Promise<Pick<ExternalParts, 'agent' | 'changesFiles' | 'confined'>> {
  const { workspace, options, pipeline, rulebook, tools } = host;
  const { scope, signal } = context;
  if (kind === 'claude') {
    const { claudeAgent } = await loadClaude();
    const agent = claudeAgent(requireVendorPackage(kind, workspace), await vendorAccess(host, kind, signal));
    return { agent, changesFiles: false, confined: false };
  }

  // Claude Code reads the managed settings itself.
  new Endpoints(workspace).requireAllowed(kind, scope.model.id);
  const executor = chosenExecutor(workspace, options);
  if (executor === 'container' || (executor === 'sandbox' && kind === 'acp')) {
    throw new UserError(`${scope.definition.id} runs its own commands, which the ${executor} executor cannot hold.`);
  }
  const clearance = {
    pipeline,
    rules: rulebook.all(),
    managed: workspace.layers.flatMap(({ owner, path }) => (owner === 'managed' ? path : [])),
    hasBudget: Boolean(workspace.settings.budget ?? options.maxBudgetUsd),
    toolNames: tools.names(scope),
    mayEdit: tools.mayEdit(scope),
  };
  if (kind === 'acp') {
    const { id, source, command, args = [], passEnv = [] } = scope.definition;
    if (!command) throw new UserError(`The ACP agent ${id} has no \`command\`. Give it one in ${source}.`);
    await clearAcp(clearance, context, [command, ...args].join(' '));
    const agent = (await loadAcp()).acpAgent(command, args, environmentWith(host, passEnv));
    return { agent, changesFiles: true, confined: false };
  }

  const { codexAgent } = await loadCodex();
  const sdk = requireVendorPackage<Parameters<typeof codexAgent>[0]>(kind, workspace);
  const { writes, network } = await clearCodex(clearance, context);
  // What undo cannot cover is known from a look at the tree.
  if (writes) await host.checkpoints.prepare(signal);
  const policy = (await host.sandbox.load()).policyFor(scope.tree, scope);
  const confinement = {
    writable: writes ? policy.writable : [],
    readOnly: [...(writes ? policy.protected : policy.writable), ...policy.readable],
    hidden: policy.hidden,
    network: network && executor !== 'sandbox',
  };
  const agent = codexAgent(sdk, {
    ...(await vendorAccess(host, kind, signal)),
    confinement,
  });
  return { agent, changesFiles: writes, confined: true };
}

function environmentWith({ childEnv, workspace }: Host, names: string[], env = workspace.env): NodeJS.ProcessEnv {
  return { ...childEnv, ...Object.fromEntries(names.filter((name) => env[name]).map((name) => [name, env[name]])) };
}

async function vendorAccess(host: Host, kind: 'claude' | 'codex', signal: AbortSignal): Promise<VendorAccess> {
  const vendor = VENDOR_OF[kind];
  const endpoints = new Endpoints(host.workspace, (name, key) =>
    host.secrets.remember(`${name}_key`.toUpperCase(), key),
  );
  const cloudKeys = kind === 'claude' && chosenCloud(endpoints.env) ? CLOUD_KEYS : [];
  const env = environmentWith(host, [...LOGIN_VARIABLES[kind], ...cloudKeys], endpoints.env);
  const endpoint = endpoints.find(vendor);
  if (!endpoint) return { env };
  const { key, baseUrl } = await endpoints.link(endpoint, signal);
  return { env, key, baseUrl: baseUrl === VENDORS[vendor]?.defaultUrl ? undefined : baseUrl };
}
