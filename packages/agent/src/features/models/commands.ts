import type { Conversation, Effort, Prefix, SlashCommand } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import type { UsageLedger } from '@tongs/foundation/usage';
import { effortFor } from '@tongs/provider/catalogue';
import type { ModelGateway } from '@tongs/provider/gateway';
import type { Thread } from '../../thread/thread.ts';
import type { Budgets } from './budget.ts';

const EFFORT_STATE = 'effort';

interface ModelCommandParts {
  main: Thread;
  gateway: ModelGateway;
  settings: Pick<Settings, 'effort' | 'maxContext'>;
  ledger: UsageLedger;
  budgets: Budgets;
  renderPrefix(): Promise<Prefix>;
}

/** What `/effort` last chose in a conversation. */
export const chosenEffort = (conversation: Conversation): Effort | undefined =>
  conversation.state<{ level?: Effort }>(EFFORT_STATE)?.level;

export function modelCommands({
  main,
  gateway,
  settings,
  ledger,
  budgets,
  renderPrefix,
}: ModelCommandParts): SlashCommand[] {
  const { router } = gateway;
  return [
    {
      name: 'model',
      description: 'Switch the model, also to another vendor',
      argumentHint: '[PROVIDER/ID]',
      immediate: true,
      async run(args, context) {
        const name = args || (await (await import('./choose.ts')).pickModel(await router.list(), context));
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
        const choice = await (await import('./choose.ts')).chooseEffort(args, context);
        if (choice) {
          const level = choice === 'default' ? undefined : choice;
          main.conversation.setState(EFFORT_STATE, { level });
          main.setEffort(level ?? settings.effort);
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
        const { costReport } = await import('./reports.ts');
        return { output: costReport(ledger, main.sessionId, budgets.summaries(main.sessionId)) };
      },
    },
    {
      name: 'context',
      description: 'Show what fills the context window',
      immediate: true,
      async run() {
        const { contextReport } = await import('./reports.ts');
        const prefix = main.conversation.prefix ?? (await renderPrefix());
        const contents = { prefix, messages: main.conversation.messages };
        return { output: contextReport(contents, main.model, settings.maxContext) };
      },
    },
  ];
}
