import { dirname } from 'node:path';
import type { Skill } from '../skills/index.ts';
import { asShellText, splitArguments } from './shell-text.ts';

const COMMAND = /^```!\n(.*?)\n```$|(?<=^|[\s(])!`([^`\n]+)`/gms;
const PLACEHOLDER = /(\\?)\$(?:\{(\w+)\}|ARGUMENTS\[(\d+)\]|(\d+)(?![\w]|[.,]\d)|([A-Za-z_]\w*))/g;

export interface Invocation {
  args: string;
  sessionId: string;
  root: string;
}

export const runsCommands = (skill: Skill): boolean => skill.body.search(COMMAND) >= 0;

/** The `${…}` values of a skill. */
export function variablesOf(skill: Skill, { sessionId, root }: Invocation): Map<string, string> {
  return new Map([
    ['CLAUDE_SKILL_DIR', dirname(skill.path)],
    ['CLAUDE_SESSION_ID', sessionId],
    ['CLAUDE_PROJECT_DIR', root],
    ...(skill.pluginRoot ? [['CLAUDE_PLUGIN_ROOT', skill.pluginRoot] as const] : []),
  ]);
}

/**
 * Fills in the arguments and the output of the skill's commands. Commands are found in the author's text alone,
 * and nothing that was filled in is read again.
 */
export async function expandSkill(
  skill: Skill,
  invocation: Invocation,
  runCommand: (command: string) => Promise<string>,
): Promise<string> {
  const { args } = invocation;
  const words = splitArguments(args);
  const variables = variablesOf(skill, invocation);
  let usedArguments = false;

  const lookUp = (name: string): { text: string; words: string[] } | undefined => {
    const one = (text: string) => ({ text, words: [text] });
    const variable = variables.get(name);
    if (variable !== undefined) return one(variable);
    const named = skill.argumentNames.indexOf(name);
    // A number without an argument may be a price, or a field of awk.
    const word = named >= 0 ? (words[named] ?? '') : /^\d/.test(name) ? words[Number(name)] : undefined;
    if (word === undefined && name !== 'ARGUMENTS') return undefined;
    usedArguments = true;
    return word === undefined ? { text: args, words } : one(word);
  };

  const fill = (template: string, inShell: boolean): string => {
    let filled = '';
    let from = 0;
    for (const { 0: whole, 1: escaped, index, ...match } of template.matchAll(PLACEHOLDER)) {
      const name = (match[2] ?? match[3] ?? match[4] ?? match[5]) as string;
      filled += template.slice(from, index);
      from = index + whole.length;
      if (escaped) {
        const wouldFill = /^\d|^ARGUMENTS$/.test(name) || skill.argumentNames.includes(name);
        filled += wouldFill && !inShell ? whole.slice(1) : whole;
        continue;
      }
      const value = lookUp(name);
      filled += !value ? whole : inShell ? asShellText(value.words, filled) : value.text;
    }
    return filled + template.slice(from);
  };

  let expanded = '';
  let from = 0;
  for (const match of skill.body.matchAll(COMMAND)) {
    expanded += fill(skill.body.slice(from, match.index), false);
    expanded += await runCommand(fill((match[1] ?? match[2]) as string, true));
    from = match.index + match[0].length;
  }
  expanded += fill(skill.body.slice(from), false);
  return args && !usedArguments ? `${expanded}\n\nARGUMENTS: ${args}` : expanded;
}
