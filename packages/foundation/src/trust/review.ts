import { hash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { ChoiceQuestion } from '../contracts/question.ts';
import { readTextFile } from '../files/index.ts';
import { fenced } from '../markdown/index.ts';
import { type Inventory, partOf } from './inventory.ts';

const MAX_HASHED_BYTES = 16 * 1024 * 1024;
const MAX_NAMES = 12;

/** By content, so that a checkout or a touch that changes nothing asks nothing. */
export function digestsOf({ settings, files }: Inventory): Record<string, string> {
  const content = (path: string, stamp: string): Buffer | string => {
    try {
      return statSync(path).size > MAX_HASHED_BYTES ? stamp : readFileSync(path);
    } catch {
      return stamp;
    }
  };
  return Object.fromEntries([
    ...Object.entries(settings).map(([path, values]) => [path, hash('sha256', JSON.stringify(values))]),
    ...Object.entries(files).map(([name, { path, stamp }]) => [name, hash('sha256', content(path, stamp))]),
  ]);
}

const some = (names: string[]): string =>
  names.slice(0, MAX_NAMES).join(', ') + (names.length > MAX_NAMES ? ` and ${names.length - MAX_NAMES} more` : '');

/** One line for each value, such as `hooks.Stop.hooks.command: "make lint"`. */
function flatten(value: unknown, key: string): string[] {
  if (value === undefined) return [];
  const isPlain = (item: unknown): boolean => typeof item !== 'object' || item === null;
  if (isPlain(value) || (Array.isArray(value) && value.every(isPlain))) return [`  ${key}: ${JSON.stringify(value)}`];
  if (Array.isArray(value)) return value.flatMap((item) => flatten(item, key));
  return Object.entries(value as object).flatMap(([name, item]) => flatten(item, key ? `${key}.${name}` : name));
}

function servers(path: string): string[] {
  const text = readTextFile(path) ?? '';
  try {
    return flatten(JSON.parse(text), '');
  } catch {
    return [text];
  }
}

export function trustQuestion({ settings, files }: Inventory, changed: string[]): ChoiceQuestion {
  const groups = new Map<string, Set<string>>();
  for (const path of Object.keys(files)) {
    const [group, name] = partOf(path);
    groups.set(group, name ? (groups.get(group) ?? new Set<string>()).add(name) : new Set());
  }
  const lines = [
    ...(changed.length ? [`Changed: ${some(changed)}`, ''] : []),
    ...Object.entries(settings).flatMap(([path, values]) => [path, ...flatten(values, '')]),
    ...[...groups].flatMap(([group, names]) => {
      if (basename(group) === '.mcp.json' && files[group]) return [group, ...servers(files[group].path)];
      return names.size ? `${group}: ${some([...names])}` : group;
    }),
  ];
  return {
    kind: 'choice',
    title: changed.length ? 'What this project would run has changed. Trust it?' : 'Trust this project?',
    body: `These can run programs with your rights, and send your code elsewhere.\n\n${fenced(lines.join('\n'))}`,
    choices: [
      { value: 'distrust', label: 'No, use only its instructions and restrictions' },
      { value: 'trust', label: 'Yes, trust it' },
    ],
  };
}
