import { unifiedDiff } from '../diff/index.ts';
import type { ChangeDiff } from './diffs.ts';
import type { Selection } from './history.ts';
import type { Report } from './restore.ts';
import { type Change, isGitChange, type Problem, shownName } from './state.ts';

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
  /** Where a branch points now. */
  commit?: string;
  /** It changed during a command that did not name it, so the change may be the user's own. */
  doubtful?: true;
}

const MAX_LISTED = 100;
const NAMES = new Map([
  ['.', 'what commands changed'],
  ['.git/index', "git's index"],
  ['.git/stash', "git's stash"],
]);

function rowOf(change: Change): ReportRow {
  const { path, before, after, doubtful } = change;
  const isPart = isGitChange(change) && shownName(path) !== path;
  const action = isPart || (before && after) ? 'restored' : after ? 'recreated' : 'removed';
  const commit = after?.kind === 'git' && path.includes('.git/refs/heads/') ? after.value.trim() : undefined;
  return { path: (after ?? before)?.kind === 'folder' ? path.replace(/\/?$/, '/') : path, action, doubtful, commit };
}

const rowsOf = (problems: Problem[], action: ReportRow['action']): ReportRow[] =>
  problems.map((problem) => ({ ...problem, action }));

export function reportRows({ outcome, changes, conflicts, impossible, leftAlone }: Report): ReportRow[] {
  const rows = [...rowsOf(conflicts, 'conflict'), ...rowsOf(impossible, 'not restored')];
  const done = [...rowsOf(leftAlone, 'left alone'), ...changes.map(rowOf).sort((a, b) => (a.path < b.path ? -1 : 1))];
  const shown = (outcome === 'blocked' ? rows : [...rows, ...done]).map((row) => ({
    ...row,
    path: shownName(row.path),
  }));
  return [...new Map(shown.map((row) => [`${row.action} ${row.path}`, row])).values()];
}

function inWords(path: string, quote: Voice['quote']): string {
  const [, kind, ref] = /^\.git\/refs\/(heads|tags)\/(.+)/s.exec(path) ?? [];
  if (ref) return `the ${kind === 'heads' ? 'branch' : 'tag'} ${quote(ref)}`;
  return NAMES.get(path) ?? quote(path);
}

export function listRows(rows: ReportRow[], { quote }: Pick<Voice, 'quote'>): string {
  const lines = rows.slice(0, MAX_LISTED).map(({ action, path, why, commit }) => {
    const place = commit ? `, at ${commit.slice(0, 7)}` : '';
    return `- ${action}: ${inWords(path, quote)}${place}${why ? ` (${why})` : ''}`;
  });
  return [...lines, ...(rows.length > MAX_LISTED ? [`- and ${rows.length - MAX_LISTED} more`] : [])].join('\n');
}

export function listReport(report: Report, voice: Pick<Voice, 'quote'>): string {
  const rows = reportRows(report);
  const [sure, doubtful] = [false, true].map((kind) =>
    listRows(
      rows.filter((row) => !!row.doubtful === kind),
      voice,
    ),
  );
  const apart =
    doubtful && `No command named these, so you may have changed them yourself while one ran:\n\n${doubtful}`;
  return [sure, apart].filter(Boolean).join('\n\n');
}

/** Whether the exit code has to be 1. */
export const hasFailed = ({ outcome }: Report): boolean => outcome === 'blocked' || outcome === 'partial';

export function describeReport(verb: Verb, report: Report, voice: Voice): string {
  const command = (words: string): string => `\`${voice.prefix}${words}\``;
  const paragraphs = (headline: string, ...advice: (string | false)[]): string =>
    [headline, listReport(report, voice), advice.filter(Boolean).join(' ')].filter(Boolean).join('\n\n');
  const title = `“${voice.quote(report.request ?? '')}”`;
  const request = report.request ? `: ${title}` : '.';
  const any = report.changes.length > 0;
  const again = (flag: string): string => command(`${verb} ${flag}`);
  const isDoubtful = verb !== 'redo' && report.changes.some(({ doubtful }) => doubtful);
  switch (report.outcome) {
    case 'nothing':
      return `There is nothing to ${verb}.`;
    case 'unchanged':
      return `Nothing to undo: the last request changed no files.${report.earlier ? ` Another ${command('undo')} reverts the last one that did.` : ''}`;
    case 'blocked':
      if (!report.conflicts.length)
        return paragraphs(
          `Nothing was changed: the ${verb} needs content that is lost.`,
          `${again('--skip-conflicts')} does the rest.`,
        );
      return paragraphs(
        `Nothing was changed: later edits overlap what the ${verb} would write.`,
        `${again('--skip-conflicts')} leaves these files as they are. ${again('--force')} overwrites them.`,
      );
    case 'partial':
      return paragraphs(
        any ? 'Not everything could be restored.' : 'Nothing could be restored.',
        verb !== 'redo' &&
          `The request does not count as undone. ${command('undo --skip-conflicts')} gives up the rest.`,
        any && verb !== 'redo' && `${command('redo')} reverses this.`,
      );
    case 'planned':
      return paragraphs(
        any
          ? `Dry run. The ${verb}${report.request ? ` of ${title}` : ''} would change these files:`
          : `Dry run. The ${verb} would change no files.`,
        isDoubtful && `${again('--only-named')} leaves those out.`,
      );
    case 'done':
      return paragraphs(
        any ? `${verb === 'redo' ? 'Redone' : 'Undone'}${request}` : 'No files were changed.',
        any && verb !== 'redo' && `${command('redo')} reverses this.`,
        isDoubtful && `To keep what no command named, run ${command('redo')}, then ${again('--only-named')}.`,
        !!report.ofOthers &&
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

export const describeNoDiff = ({ paths = [] }: Selection): string =>
  `This conversation has changed ${paths.length ? 'none of those' : 'no'} files.`;
