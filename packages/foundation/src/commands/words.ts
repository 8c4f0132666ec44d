import { existsSync } from 'node:fs';
import type { Word, WordPart } from 'unbash';
import { globSource, readableEntries } from '../paths/index.ts';
import { type Arg, literal, unknown } from './analysis.ts';
import type { ShellState } from './state.ts';

const MAX_ALTERNATIVES = 200;
const MAX_MATCHES = 5000;
/** Linux passes no longer argument, and a variable that doubles itself would fill the memory. */
const MAX_WORD_LENGTH = 131_072;
/** Past these, a word can name no file, and is slow to look up. */
const MAX_PATTERN_LENGTH = 4096;
const MAX_SLASHES = 2048;

/** Words are built as patterns, in which a backslash marks what was quoted. */
const quote = (text: string): string => text.replace(/[\\*?[\]~ \t\n]/g, '\\$&');
const unquote = (pattern: string): string => pattern.replace(/\\(.)/gs, '$1');
const isPattern = (pattern: string): boolean => /[*?[]/.test(pattern.replace(/\\./gs, ''));

/** The arguments that a word becomes: quotes removed, and braces, variables, `~` and patterns expanded. */
export function expandWord(word: Word, state: ShellState, root: string): Arg[] {
  const fields = patternsOf(word, { state, root, quoted: false })?.flatMap(
    (pattern) => pattern.match(/(?:\\.|[^\\ \t\n])+/gs) ?? (/['"]/.test(word.text) ? [''] : []),
  );
  const expanded = fields?.map((field) => expandField(field, state));
  return expanded?.every((args) => args !== undefined) ? expanded.flat() : [unknown(word.text)];
}

/** The value that an assignment gives, which is neither split nor matched against files. */
export function expandValue(word: Word, state: ShellState, root: string): string | undefined {
  const [pattern, ...others] = patternsOf(word, { state, root, quoted: true }) ?? [];
  const value = pattern === undefined || others.length ? undefined : withHome(pattern, state);
  return value === undefined ? undefined : unquote(value);
}

interface Context {
  state: ShellState;
  root: string;
  quoted: boolean;
}

function patternsOf(word: Word, context: Context): string[] | undefined {
  return word.parts ? joinParts(word.parts, context) : [literalPattern(word)];
}

const literalPattern = ({ text, value }: { text: string; value: string }): string =>
  text.startsWith('~') ? `~${quote(value.slice(1))}` : quote(value);

function joinParts(parts: readonly WordPart[], context: Context, inQuotes = false): string[] | undefined {
  let patterns = [''];
  for (const part of parts) {
    const endings = inQuotes && part.type === 'Literal' ? [quote(part.value)] : alternativesOf(part, context);
    if (!endings || patterns.length * endings.length > MAX_ALTERNATIVES) return undefined;
    patterns = patterns.flatMap((start) => endings.map((ending) => start + ending));
    if (patterns.some(({ length }) => length > MAX_WORD_LENGTH)) return undefined;
  }
  return patterns;
}

function alternativesOf(part: WordPart, context: Context): string[] | undefined {
  const substituted = (value: string | undefined): string[] | undefined =>
    value === undefined ? undefined : [context.quoted ? quote(value) : value.replace(/[\\~]/g, '\\$&')];
  switch (part.type) {
    case 'Literal':
      return [literalPattern(part)];
    case 'SingleQuoted':
    case 'AnsiCQuoted':
      return part.value.includes('\0') ? undefined : [quote(part.value)];
    case 'DoubleQuoted':
    case 'LocaleString':
      return joinParts(part.parts, { ...context, quoted: true }, true);
    case 'Glob':
      return /^[^$`'"\\:]*$/.test(part.text) ? [part.text] : undefined;
    case 'BraceExpansion':
      return context.quoted ? undefined : braceAlternatives(part.text.slice(1, -1));
    case 'SimpleExpansion':
      return substituted(context.state.get(part.text.slice(1)));
    case 'ParameterExpansion':
      return part.text === `\${${part.parameter}}` ? substituted(context.state.get(part.parameter)) : undefined;
    case 'CommandExpansion':
      return substituted(predictOutput(part.text.replace(/^(?:\$\(|`)|[)`]$/g, '').trim(), context));
    case 'ProcessSubstitution':
      return ['/dev/fd/63'];
    default:
      return undefined;
  }
}

function braceAlternatives(body: string): string[] | undefined {
  const [, from, to] = /^(\d{1,2})\.\.(\d{1,2})$/.exec(body)?.map(Number) ?? [];
  if (from !== undefined && to !== undefined && from <= to)
    return Array.from({ length: to - from + 1 }, (_, step) => String(from + step));
  return /^[\w./*,@=+-]*$/.test(body) && body.includes(',') ? body.split(',') : undefined;
}

/** Stands in for the output of the few substitutions that are in everyday commands. */
function predictOutput(command: string, { state, root }: Context): string | undefined {
  if (command === 'pwd') return state.get('PWD');
  if (command === 'git rev-parse --show-toplevel') return state.get('PWD') === root ? root : undefined;
  return /^git merge-base(?: \w[\w/.~^-]*)+$|^git rev-parse HEAD$/.test(command) ? 'HEAD' : undefined;
}

function withHome(pattern: string, state: ShellState): string | undefined {
  if (!pattern.startsWith('~')) return pattern;
  const home = state.get('HOME');
  return home !== undefined && /^~(?:\/|$)/.test(pattern) ? quote(home) + pattern.slice(1) : undefined;
}

function expandField(field: string, state: ShellState): Arg[] | undefined {
  const pattern = withHome(field, state);
  if (pattern === undefined || pattern.split('/').length > MAX_SLASHES) return undefined;
  const glob = unquote(pattern);
  if (!isPattern(pattern) || pattern === '[') return [literal(glob)];
  if (pattern.length > MAX_PATTERN_LENGTH) return undefined;
  const matches = new Set<string>();
  for (const folder of pattern.startsWith('/') ? [''] : state.folders) {
    const found = folder === undefined ? undefined : matchFiles(pattern, folder);
    if (!found) return undefined;
    for (const match of found) matches.add(match);
  }
  return (matches.size ? [...matches].sort() : [glob]).map((value) => ({ value, known: true, glob }));
}

function matchFiles(pattern: string, folder: string): string[] | undefined {
  let starts = [''];
  for (const segment of pattern.split('/')) {
    if (!isPattern(segment)) {
      starts = starts.map((start) => `${start}${unquote(segment)}/`);
      continue;
    }
    const matcher = new RegExp(`^${segment.startsWith('.') ? '' : '(?!\\.)'}${globSource(segment)}$`, 's');
    starts = starts.flatMap((start) =>
      readableEntries(`${folder}/${start}`).flatMap(({ name }) => (matcher.test(name) ? `${start}${name}/` : [])),
    );
    if (starts.length > MAX_MATCHES) return undefined;
  }
  return starts.map((start) => start.slice(0, -1)).filter((match) => existsSync(`${folder}/${match}`));
}
