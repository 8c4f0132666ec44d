import { collapseSpace } from '@tongs/foundation/text';
import type { Command } from 'commander';
import { print, printJson } from '../terminal/print.ts';

export function withExamples(command: Command, examples: string[]): Command {
  return command.addHelpText('after', `\nExamples:\n${examples.map((example) => `  ${example}`).join('\n')}`);
}

export function asListing(command: Command, examples: string[]): Command {
  return withExamples(command, examples).option('--json', 'print one JSON array');
}

/** The rows as they are under `--json`, else a table with these columns. */
export function printListing<Row>(
  command: Command,
  rows: Row[],
  columns: Record<string, (row: Row) => string>,
  whenEmpty: string,
): void {
  if (command.optsWithGlobals().json) printJson(rows, 2);
  else
    print(
      rows.length
        ? table([Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cell) => cell(row)))])
        : whenEmpty,
    );
}

function table(rows: string[][]): string {
  const cells = rows.map((row) => row.map(collapseSpace));
  const widths = cells.reduce<number[]>((most, row) => row.map((cell, i) => Math.max(cell.length, most[i] ?? 0)), []);
  return cells
    .map((row) =>
      row
        .map((cell, i) => cell.padEnd(widths[i] ?? 0))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
