// Colours code a line at a time, so that a stream and a diff pay only for the lines that are seen.
import { colour, type Palette } from '../../terminal/style.ts';
import { GRAMMARS, loadHighlighter } from '../libraries.ts';

/** A longer line is data, and a longer comment or string is read without its middle. */
const MAX_LINE = 1000;
const MAX_OPEN_LINES = 12;

const TONES: [keyof Palette, scopes: string][] = [
  ['muted', 'comment quote'],
  ['keyword', 'keyword doctag name selector-tag template-tag'],
  ['string', 'string regexp code'],
  ['number', 'number literal symbol bullet variable template-variable'],
  ['accent', 'title section attr attribute selector-class selector-id selector-pseudo meta link'],
  ['type', 'type built_in class_'],
  ['good', 'addition'],
  ['bad', 'deletion'],
];
const TONE_OF = new Map(TONES.flatMap(([tone, scopes]) => scopes.split(' ').map((scope) => [scope, tone])));
const GRAMMAR_OF = new Map(GRAMMARS.flatMap((grammar) => grammar[0].split(' ').map((word) => [word, grammar])));
const EMBEDDED: Record<string, string[]> = { xml: ['css', 'javascript'], dockerfile: ['bash'] };
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };

export interface Span {
  text: string;
  tone?: keyof Palette;
}

/** The earlier lines that the next one cannot be read without, such as the start of a comment. */
export type Open = readonly string[];

/** The grammar for a fence's language or a file's path, loaded if there is one. */
export function languageOf(name: string): string | undefined {
  const word = name.toLowerCase().match(/[^./]*$/)?.[0] ?? '';
  const [names, load] = GRAMMAR_OF.get(word) ?? [];
  const language = names?.split(' ')[0];
  if (language && load && !loadHighlighter().getLanguage(language)) {
    loadHighlighter().registerLanguage(language, load());
    for (const inner of EMBEDDED[language] ?? []) languageOf(inner);
  }
  return language;
}

export function highlight(line: string, language: string | undefined, open: Open): { spans: Span[]; open: Open } {
  if (!language || line.length > MAX_LINE || !line.trim()) return { spans: [{ text: line }], open };
  // With nothing before it, a regular expression would read as a division.
  const lines = !open.length && language.endsWith('script') && /^\s*\/[^/*]/.test(line) ? [';', line] : [...open, line];
  const read = (ignoreIllegals: boolean) =>
    loadHighlighter().highlight(`${lines.join('\n')}\n`, { language, ignoreIllegals });
  const strict = read(false);
  const { value } = strict.illegal ? read(true) : strict;
  const spans: Span[] = [];
  const tones: Span['tone'][] = [];
  let row = 0;
  let start = 0;
  for (const [piece, scope] of value.matchAll(/<span class="(?:hljs-)?([^"]*)">|<\/span>|\n|[^<\n]+/g)) {
    if (scope !== undefined) tones.push(toneOf(scope, tones.at(-1)));
    else if (piece === '</span>') tones.pop();
    else if (piece === '\n') {
      row += 1;
      // A style sheet's rule is open too, although it has no colour of its own.
      if (!tones.length && !(language.endsWith('css') && /\{[^}]*$/.test(lines.slice(0, row).join('')))) start = row;
    } else if (row === lines.length - 1)
      spans.push({ text: piece.replace(/&[^;]+;/g, (entity) => ENTITIES[entity] ?? entity), tone: tones.at(-1) });
  }
  // A stray quote colours no more than its own line.
  const rest = strict.illegal ? [] : lines.slice(start);
  return { spans, open: rest.length > MAX_OPEN_LINES ? rest.toSpliced(MAX_OPEN_LINES >> 1, 1) : rest };
}

function toneOf(scope: string, outer: Span['tone']): Span['tone'] {
  if (scope === 'subst') return undefined;
  const [kind = '', detail = ''] = scope.split(' ');
  return TONE_OF.get(detail) ?? TONE_OF.get(kind) ?? outer;
}

export const paintSpans = (spans: Span[]): string =>
  spans.reduce((line, { text, tone }) => line + (tone ? colour[tone](text) : text), '');

/** Returns a function that colours the lines of one block of code, in their order. */
export function highlighter(name: string): (line: string) => string {
  const language = languageOf(name);
  let open: Open = [];
  return (line) => {
    const read = highlight(line, language, open);
    open = read.open;
    return paintSpans(read.spans);
  };
}
