import { UserError } from '../contracts/errors.ts';
import { claudeToolName, ownToolName } from '../contracts/tool-names.ts';
import { nearestName } from '../settings/spelling.ts';
import { parseRestriction } from './restriction.ts';
import { cite, type Rule } from './rule.ts';

/** Settings are shared with Claude Code, which has these tools besides. */
const NOT_OURS =
  /^(?:ls|repl|sleep|monitor|brief|config|powershell|workflow|artifact|slashcommand|bashoutput|kill(?:bash|shell)|todoread|notebook\w+|task(?:create|get|update)|cron\w+|team\w+|send\w+|(?:enter|exit)\w+|\w+mcpresource\w*|remotetrigger|schedulewakeup|pushnotification)$/;

const plain = (name: string): string => name.replace(/[-_]/g, '');

/** The rules that were meant by a restriction on a tool that does not exist. Throws if that cannot be told. */
export function mendToolName(rule: Rule, tools: string[], warn: (text: string) => void): Rule[] {
  const names = [...tools, 'multiedit', 'task'];
  const same = names.find((name) => plain(name) === plain(rule.tool));
  if (!same && NOT_OURS.test(rule.tool)) return [];
  const nearest = same ?? nearestName(rule.tool, names);
  const problem = `The ${cite(rule)} names no tool.`;
  // `sudo` alone means the command.
  const isCommand = !same && /^[a-z][\w.-]*$/.test(rule.text);
  const command = isCommand ? [{ ...rule, tool: 'bash', pattern: `${rule.text} *` }] : [];
  if (nearest && !(isCommand && rule.tool.length < 4)) {
    const meant = ownToolName(nearest);
    if (!same) warn(`${problem} Did you mean ${claudeToolName(meant)}? It holds for that one.`);
    return [...(parseRestriction(rule.text, rule, meant) ?? []), ...command];
  }
  if (rule.tool.startsWith('mcp')) throw new UserError(`${problem} Write mcp__SERVER or mcp__SERVER__TOOL.`);
  if (rule.pattern) throw new UserError(`${problem} Write Bash(...), Read(...), Edit(...) or WebFetch(domain:...).`);
  // It may be the tool of a plugin that is not loaded here.
  warn(isCommand ? `${problem} It holds as Bash(${rule.text} *).` : problem);
  return command;
}
