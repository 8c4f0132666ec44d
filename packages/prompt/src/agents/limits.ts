// An agent whose limits on tools would be lost is refused.
import { CLAUDE_TOOL_NAMES, ownToolName } from '@tongs/foundation';
import type { FrontMatter } from '@tongs/foundation/front-matter';
import { parseRestriction } from '@tongs/foundation/permissions';
import { nearestName } from '@tongs/foundation/spelling';

const LIMIT = /^(?:(?:dis)?allowed[-_]?)?tools$/i;
const LIMIT_LINE = /^[ \t"'*-]*((?:(?:dis)?allowed[-_ ]?)?tools)["'*]*[ \t]*[:=]/gim;
const LIKE_A_LIMIT = /tool|^t[ols]{3,5}$|^(?:deny|denied|dis+al+ow\w*|permissions?)$/i;

/** What is wrong with a field that is not known, if it was meant to limit the agent. */
export const strayLimit = (field: string): string | undefined =>
  LIKE_A_LIMIT.test(field)
    ? `"${field}" is no field, so it would limit nothing. Write "tools" or "disallowedTools"`
    : undefined;

/** Why a Markdown agent would get more tools than its file says. */
export function lostLimit(markdown: string, { body, names }: FrontMatter): string | undefined {
  const limits = names.filter((name) => LIMIT.test(name));
  const [stray] = names.flatMap((name) => (LIMIT.test(name) ? [] : (strayLimit(name) ?? [])));
  if (stray) return stray;
  if (new Set(limits.map((name) => /^dis/i.test(name))).size < limits.length) return 'a list of tools is given twice';
  // Without front matter, the fields may stand behind a title, or between lines that only look like "---".
  const head = names.length
    ? markdown.slice(0, markdown.lastIndexOf(body))
    : (markdown.match(/^(?:.*\n){0,6}?\s*(?:[-–—+`]{2,}\w*[ \t]*\n(?:.+\n){1,30}|(?:[\w-]+:.*\n){2,30})/)?.[0] ?? '');
  // A long description may well have a line that starts with the word.
  const lines = [...head.matchAll(LIMIT_LINE)].filter(([, name = '']) => name[0] !== 'T' || !names.length);
  const unread = lines.find(([, name = '']) => !limits.some((limit) => /^dis/i.test(limit) === /^dis/i.test(name)));
  return (
    unread && `"${unread[1]}" is not read as a field. Start the file with "---", and line it up with the other fields`
  );
}

/** What keeps an entry of a list of tools from limiting anything. A misspelt name matters where it should take away. */
export function voidEntry(entry: string, takesAway: boolean): string | undefined {
  const [rule] = parseRestriction(entry, { effect: 'deny', source: '' }) ?? [];
  // An odd name gives no tool, but `Bash(git *` would give the whole of one.
  if (!takesAway && !entry.includes('(')) return undefined;
  if (!rule || rule.text !== entry.trim()) return `"${entry}" is not one tool or rule`;
  if (!takesAway) return undefined;
  const isOwn = CLAUDE_TOOL_NAMES.some((name) => ownToolName(name) === rule.tool);
  const meant =
    isOwn || /\*|^(?:ls|repl|todoread)$/.test(rule.tool) ? undefined : nearestName(rule.tool, CLAUDE_TOOL_NAMES);
  return meant && `"${entry}" names no tool. The nearest is ${meant}`;
}
