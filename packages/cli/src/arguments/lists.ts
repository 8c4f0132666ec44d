// Claude Code's list flags take every word up to the next flag. Here the prompt may follow them, too.
import { statSync } from 'node:fs';
import { CLAUDE_TOOL_NAMES, ownToolName, UsageError } from '@tongs/foundation';
import { splitRules } from '@tongs/foundation/permissions';

const TOOLS = [
  ...CLAUDE_TOOL_NAMES,
  'Task',
  'MultiEdit',
  'NotebookEdit',
  'NotebookRead',
  'LS',
  'BashOutput',
  'KillShell',
];
const ONLY_A_RULE = /^(?:mcp__\S+|[A-Z]\w*\(.*\))$/s;

const areRules = (word: string, fits: (rule: string) => boolean): boolean =>
  word.trim() !== '' && splitRules(word).every((rule) => ONLY_A_RULE.test(rule) || fits(rule));
const isRule = (word: string): boolean => areRules(word, (rule) => TOOLS.includes(rule));
/** In tongs's own spelling, a rule is also a common word. */
const couldBeRule = (word: string): boolean =>
  areRules(word, (rule) => TOOLS.some((tool) => ownToolName(tool) === ownToolName(rule.replace(/\(.*\)$/s, ''))));
const statOf = (word: string) => (word.length < 256 ? statSync(word, { throwIfNoEntry: false }) : undefined);

function fitterOf(flag: string): ((word: string) => boolean) | undefined {
  if (/^--(?:(?:dis)?allowedTools|tools)$/.test(flag)) return isRule;
  if (flag === '--add-dir') return (word) => /[/.]/.test(word) && Boolean(statOf(word)?.isDirectory());
  if (flag === '--mcp-config')
    return (word) => /^\s*\{/.test(word) || (word.endsWith('.json') && Boolean(statOf(word)));
  return undefined;
}

/** Repeats a list flag before each further word that belongs to it. `hasPrompt` tells whether some words hold one. */
export function spreadLists(args: string[], hasPrompt: (words: string[]) => boolean): string[] {
  const spread: string[] = [];
  for (let at = 0; at < args.length; ) {
    const arg = (args[at++] as string).replace(/^(--(?:dis)?allowed)-tools(?==|$)/, '$1Tools');
    if (arg === '--') return [...spread, ...args.slice(at - 1)];
    const [flag = '', attached] = arg.split('=', 2);
    const fits = fitterOf(flag);
    spread.push(arg);
    if (!fits) continue;
    if (attached === undefined) spread.push(...args.slice(at, ++at));
    const end = args.findIndex((word, index) => index >= at && word.startsWith('-'));
    const words = args.slice(at, end < 0 ? undefined : end);
    if (!words.length) continue;
    const isAll = hasPrompt(spread) || args[end] === '--' || (fits === isRule && words.every(couldBeRule));
    const stray = isAll ? -1 : words.findIndex((word) => !fits(word));
    const items = stray < 0 ? words : words.slice(0, stray);
    const last = items.at(-1) ?? '';
    const rest = words.slice(items.length);
    if (
      fits === isRule &&
      rest.length > 1 &&
      (TOOLS.includes(last) || rest.some((word) => TOOLS.includes(word.replace(/\(.*\)$/s, '')) && word.endsWith(')')))
    )
      throw new UsageError(`It is not clear where the rules of ${flag} end. Put -- before the prompt.`);
    spread.push(...items.flatMap((item) => [flag, item]));
    at += items.length;
  }
  return spread;
}
