import { ownToolName } from '../contracts/tool-names.ts';

export type Effect = 'allow' | 'ask' | 'deny';

export interface Rule {
  /** As it was written, such as `Bash(npm test *)`. */
  text: string;
  effect: Effect;
  /** A file, a flag, or how long a grant lasts. */
  source: string;
  /** In tongs's spelling and lower case. It may hold `*`. */
  tool: string;
  /** What stands in the brackets. Absent if the rule covers the whole tool. */
  pattern?: string;
  /** The folder that `/path` starts from. Absent means the project. */
  base?: string;
  /** The folders, from the top of a tree, where a relative pattern starts. Absent means the top and the agent's own. */
  within?: string[];
}

/** Returns nothing if the text is no rule. */
export function parseRule(
  written: string,
  origin: Pick<Rule, 'effect' | 'source' | 'base' | 'within'>,
): Rule | undefined {
  const text = written.replaceAll('\u00a0', ' ').trim();
  const [, name, inner] = /^([\w*.-]+)(?:\((.*)\))?$/s.exec(text) ?? [];
  if (!name) return undefined;
  const pattern = inner?.trim();
  return {
    ...origin,
    text,
    tool: ownToolName(name).toLowerCase(),
    pattern: pattern && pattern !== '*' ? pattern : undefined,
  };
}

/** Splits a flag's value at the commas and spaces between rules. */
export function splitRules(list: string): string[] {
  const rules = [''];
  let depth = 0;
  for (const character of list) {
    if (character === '(') depth++;
    if (character === ')') depth--;
    if (depth <= 0 && /[\s,]/.test(character)) rules.push('');
    else rules[rules.length - 1] += character;
    // A rule's own text may close a bracket that it never opened, as `Bash(echo ":) hi")` does.
    if (depth < 0 && /^[\w*.-]+\(.*\)$/s.test(list) && !/\)[\s,]+[\w*.-]+\(/.test(list)) return [list];
  }
  return rules.filter(Boolean);
}

/** The rule for this very text, in which a star is a star. */
export const exactRule = (tool: string, text: string): string => `${tool}(${text.trim().replaceAll('*', '\\*')})`;

export const cite = ({ effect, text, source }: Rule): string => `${effect} rule ${text} (${source})`;

/** `*` stands for any text and `\*` for a star. It never backtracks, so no pattern can make it slow. */
export function matchesWildcard(pattern: string, text: string): boolean {
  const [first = '', ...pieces] = literalPieces(pattern);
  const last = pieces.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let position = first.length;
  for (const piece of pieces) {
    const found = text.indexOf(piece, position);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return text.length - last.length >= position && text.endsWith(last);
}

export const literalPieces = (pattern: string): string[] =>
  pattern.split(/(?<!\\)\*/).map((piece) => piece.replaceAll('\\*', '*'));

/** `mcp__server` stands for all of that server's tools. */
export function namesTool({ tool }: Rule, name: string): boolean {
  const lower = name.toLowerCase();
  return matchesWildcard(tool, lower) || (/^mcp__(?!.*__)/.test(tool) && lower.startsWith(`${tool}__`));
}
