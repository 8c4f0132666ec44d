import { type AgentHook, externalKind, messageOf, type Secrets } from '@tongs/foundation';
import { costUsd, UsageLedger } from '@tongs/foundation/usage';
import { Endpoints, ModelGateway, Router } from '@tongs/provider/gateway';
import type { Basics, Feature, Services } from '../../host/host.ts';
import { Budgets } from './budget.ts';
import { chosenEffort, modelCommands } from './commands.ts';
import { historyRepair } from './history-repair.ts';
import { replyNotices } from './reply-notices.ts';

export function wireGateway(
  { workspace, options, extensions, spending, text }: Basics,
  secrets: Secrets,
): Pick<Services, 'gateway' | 'budgets'> {
  const { settings, warn } = workspace;
  const { contextWindow, fallbackModels } = options;
  const endpoints = new Endpoints(workspace, (provider, key) => secrets.remember(`${provider}_key`.toUpperCase(), key));
  const customProviders = () => Object.assign({}, ...extensions.map((extension) => extension.providers));
  const router = new Router(endpoints, { settings, contextWindow, customProviders });
  const budgets = new Budgets({
    ledger: new UsageLedger(workspace.database),
    settings,
    flagUsd: options.maxBudgetUsd,
    costOf: router.costOf.bind(router),
    text,
    mayAsk: () => options.job?.isWatched() !== false,
  });
  const gateway = new ModelGateway({
    router,
    endpoints,
    settings,
    fallbackModels,
    text,
    purse: (...args) => budgets.spend(...args),
    onSpend: (spend) => spending.emit(spend),
    warn,
  });
  return { gateway, budgets };
}

export const models: Feature = (host) => {
  const { main, gateway, budgets, workspace } = host;
  const { router } = gateway;
  const { settings } = workspace;
  const ledger = new UsageLedger(workspace.database);
  const costOf = router.costOf.bind(router);
  const flagUsd = host.options.maxBudgetUsd;
  // Under a budget in the settings, the first message is refused instead, so that `/model` can still be typed.
  if (flagUsd !== undefined && !externalKind(main.definition)) budgets.requirePrice(main.model, main.sessionId);
  // A misspelt fallback is better found now than in an outage.
  for (const name of gateway.fallbackNames) router.describe(name);

  let cost: number | null = 0;
  const showCost = (): void => main.emit({ type: 'status', status: { costUsd: cost } });
  host.spending.subscribe(({ sessionId, ...spend }) => {
    try {
      ledger.record(sessionId, spend.model, spend.usage);
    } catch (error) {
      // The reply is paid for, and must not be lost over this.
      workspace.warn(`A request's usage was not recorded: ${messageOf(error)}`);
    }
    main.emit({ type: 'usage', ...spend });
    const added = sessionId === main.sessionId ? spend.usage.costUsd : 0;
    cost = cost === null || added === undefined ? null : cost + added;
    showCost();
    for (const warning of budgets.newWarnings(sessionId)) workspace.warn(warning);
  });

  const opening: AgentHook = {
    name: 'model settings',
    onOpen() {
      main.setEffort(host.options.effort ?? chosenEffort(main.conversation) ?? settings.effort);
      cost = costUsd(ledger.total({ conversation: main.sessionId }));
      showCost();
      return undefined;
    },
  };
  const notices = replyNotices({
    costOf,
    mayTruncate: (model) => router.quirks(model).plainText ?? false,
  });
  const renderPrefix = () => host.runner.renderPrefix(main);
  return {
    hooks: [opening, budgets, notices, historyRepair],
    slashCommands: () => modelCommands({ main, gateway, settings, ledger, budgets, renderPrefix }),
    close: () => gateway.close(),
  };
};
