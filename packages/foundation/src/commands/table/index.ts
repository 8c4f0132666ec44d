import type { Arg } from '../analysis.ts';
import { ARCHIVES } from './archives.ts';
import { FILE_CHANGERS } from './file-changers.ts';
import { FILTERS } from './filters.ts';
import { GIT, GIT_OPTIONS } from './git.ts';
import { READERS } from './readers.ts';
import type { GlobalOptions, Row } from './row.ts';
import { SEARCHERS } from './searchers.ts';
import { TOOL_OPTIONS, TOOLS } from './tools.ts';

export type { Row } from './row.ts';

export const TABLE: Row[] = [...READERS, ...SEARCHERS, ...FILTERS, ...ARCHIVES, ...FILE_CHANGERS, ...GIT, ...TOOLS];

export const GLOBAL_OPTIONS: Record<string, GlobalOptions> = { git: GIT_OPTIONS, ...TOOL_OPTIONS };

const ROWS = new Map(TABLE.flatMap((row) => row.names.split(',').map((name) => [name, row] as const)));
const FAMILIES = new Set([...ROWS.keys()].filter((name) => name.includes(' ')).map((name) => name.split(' ')[0]));

/** Whether the program's first operand selects what it does. */
export const isFamily = (program: string): boolean => FAMILIES.has(program);

/** The row with the longest name that fits, and how many of the arguments that name takes. */
export function rowFor(program: string, args: Arg[]): { row?: Row; length: number } {
  const name = program.replace(/^mkfs\..*/, 'mkfs');
  for (let length = Math.min(args.length, 2); length >= 0; length--) {
    const row = ROWS.get([name, ...args.slice(0, length).map(({ value }) => value.replaceAll(' ', '_'))].join(' '));
    if (row) return { row, length };
  }
  return { length: 0 };
}
