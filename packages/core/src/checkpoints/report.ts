import { unifiedDiff } from '../diff/index.ts';
import type { ChangeDiff, Report } from './history.ts';
import type { Problem } from './plan.ts';
import type { Change } from './state.ts';

export type Verb = 'undo' | 'redo' | 'rewind';

/** How the words differ between the command line and a slash command. */
export interface Voice {
  /** `tongs ` or `/`. */
  prefix: string;
  quote(text: string): string;
}

export interface ReportRow {
  path: string;
  action: 'restored' | 'recreated' | 'removed' | 'conflict' | 'not restored' | 'left alone';
  why?: string;
}

const MAX_LISTED = 100;

function rowOf({ path, before, after }: Change): ReportRow {
  const action = before && after ? 'restored' : after ? 'recreated' : 'removed';
  return { path: (after ?? before)?.kind === 'folder' ? `${path}/` : path, action };
}

const rowsOf = (problems: Problem[], action: ReportRow['action']): ReportRow[] =>
  problems.map((problem) => ({ ...problem, action }));

export function reportRows({ outcome, changes, conflicts, impossible, leftAlone }: Report): ReportRow[] {
  if (outcome === 'blocked') return rowsOf(conflicts, 'conflict');
  return [
    ...rowsOf(conflicts, 'conflict'),
    ...rowsOf(impossible, 'not restored'),
    ...rowsOf(leftAlone, 'left alone'),
    ...changes.map(rowOf).sort((a, b) => (a.path < b.path ? -1 : 1)),
  ];
}

export function listReport(report: Report, { quote }: Pick<Voice, 'quote'>): string {
  const rows = reportRows(report);
  const lines = rows.slice(0, MAX_LISTED).map(({ action, path, why }) => {
    const what = path === '.' ? 'what commands changed' : quote(path);
    return `- ${action}: ${what}${why ? ` (${why})` : ''}`;
  });
  return [...lines, ...(rows.length > MAX_LISTED ? [`- and ${rows.length - MAX_LISTED} more`] : [])].join('\n');
}

export function describeReport(verb: Verb, report: Report, voice: Voice): string {
  const command = (words: string): string => `\`${voice.prefix}${words}\``;
  const paragraphs = (headline: string, ...advice: (string | false)[]): string =>
    [headline, listReport(report, voice), advice.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
  const any = report.changes.length > 0;
  switch (report.outcome) {
    case 'nothing':
      return `There is nothing to ${verb}.`;
    case 'unchanged':
      return `Nothing to undo: the last request changed no files.${report.earlier ? ` Another ${command('undo')} reverts the last one that did.` : ''}`;
    case 'blocked':
      return paragraphs(
        `Nothing was changed: later edits overlap what the ${verb} would write.`,
        `${command(`${verb} --skip-conflicts`)} leaves these files as they are. ${command(`${verb} --force`)} overwrites them.`,
      );
    case 'planned':
      return paragraphs(
        any ? `Dry run. The ${verb} would change these files:` : `Dry run. The ${verb} would change no files.`,
      );
    case 'done':
      return paragraphs(
        any ? `${verb === 'redo' ? 'Redone' : 'Undone'}.` : 'No files were changed.',
        any && verb !== 'redo' && `${command('redo')} reverses this.`,
        report.leftAlone.length > 0 &&
          `To revert what was left alone too, run ${command('redo')}, then ${command('undo --background')}.`,
      );
  }
}

export function describeDiff(diffs: ChangeDiff[]): string {
  const blocks = diffs.flatMap((diff) => [
    ...(diff.remark && !diff.hunks.length ? [] : [unifiedDiff(diff)]),
    ...(diff.remark ? [`# ${diff.path === '.' ? 'Commands' : `${diff.path} (${diff.change}d)`}: ${diff.remark}`] : []),
  ]);
  return [...new Set(blocks)].join('\n');
}

export const describeNoDiff = (all: boolean, { prefix }: Pick<Voice, 'prefix'>): string =>
  all
    ? 'This conversation has changed no files.'
    : `The last request changed no files. \`${prefix}diff --all\` shows the whole conversation.`;
