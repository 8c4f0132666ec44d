import { cacheHitRate, costUsd, type Grouping, TOTALS_COLUMNS, UsageLedger } from '@tongs/foundation/usage';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { asListing, printListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

const GROUPINGS: Grouping[] = ['day', 'month', 'model', 'conversation'];

function day(value: string): string {
  if (/^\d{4}-\d\d-\d\d$/.test(value) && !Number.isNaN(Date.parse(value))) return value;
  throw new InvalidArgumentError('Give a day as YYYY-MM-DD.');
}

export function define(command: Command): void {
  asListing(command, [
    'tongs usage',
    'tongs usage --by model --since 2027-01-01',
    'tongs usage --by conversation --json',
  ])
    .addOption(new Option('--by <what>', 'what a row stands for').choices(GROUPINGS).default('day'))
    .option('--since <day>', 'leave out what came before this day', day)
    .action(({ by, since = '' }: { by: Grouping; since?: string }) =>
      inWorkspace(command, ({ database }) => {
        const rows = new UsageLedger(database).grouped(by, { since }).map(({ key, ...totals }) => ({
          [by]: key,
          ...totals,
          cacheHitRate: cacheHitRate(totals),
          costUsd: costUsd(totals),
        }));
        const figures = Object.entries(TOTALS_COLUMNS).map(([head, cell]) => [head.toUpperCase(), cell]);
        const columns = {
          [by.toUpperCase()]: (row: Record<string, unknown>) => row[by],
          ...Object.fromEntries(figures),
        };
        printListing(command, rows, columns, 'No requests yet.');
      }),
    );
}
