// Mistakes in a settings file that would cost it a restriction.
import stripJsonComments from 'strip-json-comments';
import { UserError } from '../contracts/errors.ts';
import { isRecord } from '../files/index.ts';
import { nearestName } from './spelling.ts';
import type { UnknownKey } from './unknown-keys.ts';

const GUARDING_KEYS = ['permissions', 'hooks', 'budget', 'executor', 'disabledMcpjsonServers', 'deniedMcpServers'];
const RULE = /^\s*(?:[A-Z]\w+\s*$|\w+\s*\(.*\)|mcp__|[a-z_]+$)/s;

/** Of a key that is given twice, JSON keeps only the later value. `text` is valid JSON, with comments. */
export function checkRepeatedKeys(text: string, file: string, warn: (text: string) => void): void {
  const open: { keys: Set<string>; last?: string }[] = [];
  for (const [token, key] of stripJsonComments(text).matchAll(/("(?:\\.|[^\\"])*")\s*:|"(?:\\.|[^\\"])*"|[{}]/g)) {
    if (token === '{') open.push({ keys: new Set() });
    if (token === '}') open.pop();
    const object = open.at(-1);
    if (!key || !object) continue;
    object.last = JSON.parse(key) as string;
    if (object.keys.has(object.last) && !/^[/_$#]/.test(object.last)) {
      const problem = `${file} has the key "${open.map(({ last }) => last).join('.')}" twice`;
      if (GUARDING_KEYS.includes(open[0]?.last ?? ''))
        throw new UserError(`${problem}, so the first would be lost. Merge the two.`);
      warn(`${problem}. The later one counts.`);
    }
    object.keys.add(object.last);
  }
}

function holdsRestrictions(key: string, value: unknown, inPermissions: boolean): boolean {
  if (isRecord(value)) return Object.entries(value).some((entry) => holdsRestrictions(...entry, inPermissions));
  const meant = nearestName(key, ['deny', 'ask', 'allow', 'allowedTools', 'additionalDirectories']);
  const restricts =
    /deny|denied|disallow|block|forbid|^ask/i.test(key) || (meant ? ['deny', 'ask'].includes(meant) : inPermissions);
  const isRule = (item: unknown): boolean =>
    typeof item === 'string' && RULE.test(item) && (Array.isArray(value) || /^[A-Z]/.test(item));
  return restricts && !/comment|^\/\/|domains|commands/i.test(key) && [value].flat().some(isRule);
}

export function refuseStrayRules({ path, value }: UnknownKey, file: string): void {
  if (/^budgets?$/i.test(path[0] ?? '') && /"(?:usd|tokens)"|^\d/.test(JSON.stringify(value)))
    throw new UserError(
      `${file}: the limit under the unknown key "${path.join('.')}" would not hold. Write "budget": {"day": {"usd": 20}}, or the same for "conversation" or "month".`,
    );
  const key = path.at(-1) ?? '';
  const isMisplaced = /^(?:deny|ask)$/i.test(key) && Array.isArray(value) && value.length > 0;
  if (!isMisplaced && !holdsRestrictions(key, value, path[0] === 'permissions')) return;
  throw new UserError(
    `${file}: the rules under the unknown key "${path.join('.')}" would not hold. Put them in "permissions.deny" or "permissions.ask".`,
  );
}
