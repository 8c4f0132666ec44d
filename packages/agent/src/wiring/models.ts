import { type AgentHook, type Effort, ModelError, type Secrets, type SlashCommand } from '@tongs/foundation';
import { costUsd, UsageLedger } from '@tongs/foundation/usage';
import { costOf, effortFor } from '@tongs/provider/catalogue';
import { Endpoints, ModelGateway, Router } from '@tongs/provider/gateway';
import { mendHistory } from '@tongs/provider/history';
import { Budgets } from '../models/budget.ts';
import { replyNotices } from '../models/reply-notices.ts';
import type { Feature, Host } from './host.ts';
import type { Basics } from './services.ts';

const EFFORT_STATE = 'effort';

export function wireGateway({ workspace, options, extensions, text }: Basics, secrets: Secrets): ModelGateway {
  const { settings, warn } = workspace;
  const { contextWindow, fallbackModels } = options;
  const endpoints = new Endpoints(workspace, (provider, key) => secrets.remember(`${provider}_key`.toUpperCase(), key));
  const customProviders = () => Object.assign({}, ...extensions.map((extension) => extension.providers));
  const router = new Router(endpoints, { settings, contextWindow, customProviders });
  const searchPrompt = (): string => text('reminders/search');
  return new ModelGateway({ router, endpoints, settings, fallbackModels, searchPrompt, warn });
}

export const models: Feature = (host) => {
  const { main, gateway, workspace } = host;
  const { router } = gateway;
  const ledger = new UsageLedger(workspace.database);
  const budgets = new Budgets(ledger, workspace.settings, host.options.maxBudgetUsd);
  // A misspelt fallback is better found now than in an outage.
  for (const name of gateway.fallbackNames) router.describe(name);

  let cost: number | null = 0;
  const showCost = (): void => main.emit({ type: 'status', status: { costUsd: cost } });
  gateway.onSpend = ({ sessionId, ...spend }) => {
    ledger.record(sessionId, spend.model, spend.usage);
    main.emit({ type: 'usage', ...spend });
    const added = sessionId === main.sessionId ? spend.usage.costUsd : 0;
    cost = cost === null || added === undefined ? null : cost + added;
    showCost();
    for (const warning of budgets.newWarnings(sessionId)) workspace.warn(warning);
  };

  const opening: AgentHook = {
    name: 'model settings',
    onOpen() {
      main.effort = main.conversation.state<{ level?: Effort }>(EFFORT_STATE)?.level ?? workspace.settings.effort;
      cost = costUsd(ledger.total({ conversation: main.sessionId }));
      showCost();
      return undefined;
    },
  };
  const notices = replyNotices({
    costOf: (model, usage) => costOf(usage, router.spec(model).price),
    mayTruncate: (provider) => router.servesOpenModels(provider),
  });
  return {
    hooks: [opening, budgets, notices, mending],
    slashCommands: () => commands(host, ledger, budgets),
    close: () => gateway.close(),
  };
};

const mending: AgentHook = {
  name: 'history repair',
  onError({ error }, { scope }) {
    const messages = error instanceof ModelError && mendHistory(scope.conversation.messages, error.kind);
    if (!messages) return undefined;
    scope.conversation.append({ kind: 'repair', messages });
    scope.emit({ type: 'notice', level: 'warning', text: `${error.message} Going on without what it refused.` });
    return { action: 'modify', value: { error, retry: true } };
  },
};

function commands({ main, gateway, workspace, runner }: Host, ledger: UsageLedger, budgets: Budgets): SlashCommand[] {
  const { router } = gateway;
  return [
    {
      name: 'model',
      description: 'Switch the model, also to another vendor',
      argumentHint: '[PROVIDER/ID]',
      immediate: true,
      async run(args, context) {
        const name = args || (await (await import('../models/choose.ts')).pickModel(await router.list(), context));
        if (name) main.setModel(await gateway.resolve(name));
        return { output: `The model is \`${main.model.name}\`.` };
      },
    },
    {
      name: 'effort',
      description: 'Set how hard the model reasons',
      argumentHint: '[low|medium|high|xhigh|max|default]',
      immediate: true,
      async run(args, context) {
        const choice = await (await import('../models/choose.ts')).chooseEffort(args, context);
        if (choice) {
          const level = choice === 'default' ? undefined : choice;
          main.conversation.setState(EFFORT_STATE, { level });
          main.effort = level ?? workspace.settings.effort;
        }
        const sent = effortFor(main.effort, router.spec(main.model.name));
        const caveat =
          sent === main.effort ? '' : ` \`${main.model.name}\` ${sent ? `runs at ${sent}` : 'does not reason'}.`;
        return { output: `The effort is ${main.effort ?? "the model's default"}.${caveat}` };
      },
    },
    {
      name: 'cost',
      description: 'Show tokens, cache hits and cost',
      immediate: true,
      async run() {
        const { costReport } = await import('../models/reports.ts');
        return { output: costReport(ledger, main.sessionId, budgets.summaries(main.sessionId)) };
      },
    },
    {
      name: 'context',
      description: 'Show what fills the context window',
      immediate: true,
      async run() {
        const { contextReport } = await import('../models/reports.ts');
        const prefix = main.conversation.prefix ?? (await runner.renderPrefix(main));
        const contents = { prefix, messages: main.conversation.messages };
        return { output: contextReport(contents, main.model, workspace.settings.maxContext) };
      },
    },
  ];
}
