// Reads a deny or ask rule as its writer meant it. Where a pattern has several readings, all of them hold.
import { isEditing } from '../contracts/tool-names.ts';
import { parseRule, type Rule, splitRules } from './rule.ts';

/** What other agents call the tools that take a path or a command. */
const SAME_TOOLS: [RegExp, string][] = [
  [/^(?:grep|glob|ls|view|read_?file|notebookread)$/, 'read'],
  [/^(?:apply_?patch|(?:edit|write)_?file|notebookedit|update)$/, 'edit'],
  [/^(?:shell|sh|run_?shell_?command|shelltool)$/, 'bash'],
  [/^fetch$/, 'web_fetch'],
];

const MAX_READINGS = 200;

const unquoted = (text: string): string => text.trim().replace(/^["'`“‘]([^"'`]*)["'`”’]$/s, '$1');

function withoutBraces(glob: string): string[] {
  const globs = [glob];
  for (const one of globs) {
    const [, before, choices, after] = /^(.*?)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(one) ?? [];
    if (choices && globs.length < MAX_READINGS) globs.push(...choices.split(',').map((part) => before + part + after));
  }
  return globs.filter((one) => !/\{.*,.*\}/.test(one));
}

const pathReadings = (pattern: string): string[] =>
  withoutBraces(pattern.replace(/^(?:file_?path|path|file)\s*[:=]/i, ''))
    .flatMap((list) => list.split(/[,|]|(?<=\*)\s+/))
    .map((path) =>
      unquoted(path)
        .replace(/\\(?=[\w.]|\*\*)/g, '/')
        .replace(/^\$\{?HOME\}?(?=\/)/, '~')
        .replace(/^\$\{?\w*(?:PROJECT_DIR|PWD)\}?\//, './')
        .replace(/(?<=.)\/{2,}/g, '/')
        .replace(/:\*$/, '*'),
    )
    // Web frameworks name folders like `[id]`.
    .flatMap((path) => [path, path.replace(/(?<!\\)[[\]]/g, '\\$&')]);

/** A colon for a space, as in `git:push *`, and a program by its path. */
const commandSpellings = (command: string): string[] => [
  command,
  command.replace(/(?<=^[\w./-]+):(?!\*$) ?|: (?=\*$)/, ' ').replace(/^\/\S*bin\//, ''),
];

/** A pipeline is no one command, so it is looked for in the whole line. */
function commandReadings(pattern: string): string[] {
  const command = unquoted(pattern.replace(/^command\s*:/, ''));
  if (!/[|;]|&&/.test(command))
    return (/\*\s*,/.test(command) ? command.split(',').map(unquoted) : [command]).flatMap(commandSpellings);
  const spellings = [' $1 ', '$1'].map((gap) => command.replace(/:\*/g, ' *').replace(/\s*(\|\|?|&&)\s*/g, gap));
  return spellings.flatMap((line) => [line.replace(/ \*$/, ''), `${line} *`]).map((line) => `command:*${line}`);
}

const hostReadings = (pattern: string): string[] =>
  pattern.split(/[,|]/).map((address) =>
    unquoted(unquoted(address).replace(/^(?:domains?|url|host)\s*[:=]/i, ''))
      .replace(/^[\w*]+:\/\/|^\./, '')
      .replace(/(?::(?:\d+|\*))?(?:\/.*)?$/s, ''),
  );

function readingsOf(rule: Rule): Rule[] {
  const { pattern } = rule;
  if (pattern === undefined) return [{ ...rule, tool: rule.tool === 'shell' ? 'bash' : rule.tool }];
  const tool = SAME_TOOLS.find(([names]) => names.test(rule.tool))?.[1] ?? rule.tool;
  const takesPath = tool === 'read' || isEditing(tool);
  const read = takesPath ? pathReadings : { bash: commandReadings, web_fetch: hostReadings }[tool];
  const others = typeof read === 'function' ? read(pattern) : takesNames(tool) ? pattern.split(',').map(unquoted) : [];
  const added = [...new Set(others)].filter((other) => other && (other !== pattern || tool !== rule.tool));
  return [rule, ...added.map((other) => ({ ...rule, tool, pattern: other }))];
}

const takesNames = (tool: string): boolean => ['agent', 'skill', 'network'].includes(tool);

function isSound({ tool, pattern = '' }: Rule): boolean {
  let depth = 0;
  for (const [token] of pattern.matchAll(/\\.|"[^"]*"|'[^']*'|[()]/g)) {
    if (token === '(') depth++;
    if (token === ')' && --depth < 0) return false;
  }
  const isRegExp = tool === 'bash' ? /^(?:\^|\.\*)|^\w+\\s/ : /^\^|\.\*\\\.|\\\.\w+\$$/;
  if (isRegExp.test(pattern)) return false;
  // A rule makes no exception to another.
  return depth === 0 && !(pattern.startsWith('!') && tool !== 'bash');
}

/** Returns nothing if the text cannot be made to hold. With `tool`, that stands in place of the name in the text. */
export function parseRestriction(
  written: string,
  origin: Parameters<typeof parseRule>[1],
  tool?: string,
): Rule[] | undefined {
  const text = written.replace(/[\u200b-\u200d\u2060\ufeff]/g, '');
  const whole = parseRule(text, origin);
  const rules = whole && !isSound(whole) ? splitRules(text).map((part) => parseRule(part, origin)) : [whole];
  if (!rules.every((rule): rule is Rule => !!rule && isSound(rule))) return undefined;
  return rules.flatMap((rule) => readingsOf({ ...rule, tool: tool ?? rule.tool }));
}
