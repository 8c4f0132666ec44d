import type { Conversation, Message, ModelInfo } from '@tongs/foundation';
import { table } from '@tongs/foundation/markdown';
import { contextTokens, messageTokens, prefixTokens, usableWindow } from '@tongs/foundation/tokenizer';
import {
  formatCount,
  formatPercent,
  TOTALS_COLUMNS,
  type Totals,
  today,
  type UsageLedger,
} from '@tongs/foundation/usage';

export function costReport(ledger: UsageLedger, conversation: string, budgets: string[]): string {
  const row = (label: string, totals: Totals): string[] => [
    label,
    ...Object.values(TOTALS_COLUMNS).map((cell) => cell(totals)),
  ];
  const rows = [
    row('This conversation', ledger.total({ conversation })),
    ...ledger.grouped('model', { conversation }).map((totals) => row(`\`${totals.key}\``, totals)),
    row('Today', ledger.total({ since: today() })),
    row('This month', ledger.total({ since: today().slice(0, 'YYYY-MM'.length) })),
  ];
  return [table(['Usage', ...Object.keys(TOTALS_COLUMNS)], rows), ...budgets.map((line) => `Budget: ${line}.`)].join(
    '\n\n',
  );
}

function labelOf(message: Message): string {
  if (message.role === 'tool') return `Results of ${message.name}`;
  if (message.role === 'assistant') return 'Replies';
  return message.typed === undefined ? 'Notes and summaries' : 'Your messages';
}

/** The parts are estimates, scaled so that they add up to what the model reported. */
export function contextReport(
  conversation: Pick<Conversation, 'prefix' | 'messages'>,
  model: ModelInfo,
  maxContext: number | undefined,
): string {
  const { system = [], tools = [] } = conversation.prefix ?? {};
  const parts = new Map([
    ['System prompt', prefixTokens({ system, tools: [] }, model.family)],
    ['Tool definitions', prefixTokens({ system: [], tools }, model.family)],
  ]);
  for (const message of conversation.messages) {
    parts.set(labelOf(message), (parts.get(labelOf(message)) ?? 0) + messageTokens(message, model.family));
  }
  const used = contextTokens(conversation, model);
  const usable = usableWindow(model, maxContext);
  const scale = used / ([...parts.values()].reduce((sum, tokens) => sum + tokens) || 1);
  const rows = [...parts]
    .map(([label, tokens]): [string, number] => [label, tokens * scale])
    .sort((a, b) => b[1] - a[1]);
  return [
    `${formatCount(used)} of ${formatCount(usable)} usable tokens (${formatPercent(used / usable)}). \`${model.name}\` has a window of ${formatCount(model.contextWindow)}, of which ${formatCount(model.maxOutput)} are kept for its reply.`,
    table(
      ['Context', 'Tokens', 'Share'],
      rows.map(([label, tokens]) => [label, formatCount(tokens), formatPercent(tokens / used)]),
    ),
  ].join('\n\n');
}
