// Colours code a line at a time, so that a stream and a diff pay once for each line that is seen.
import { colour, type Palette } from '../../terminal/style.ts';
import { loadHighlighter } from '../libraries.ts';
import { type Language, languageOf } from './languages.ts';

/** A longer line is data. */
const MAX_LINE = 1000;

type Tone = keyof Palette | undefined;

const TOKEN_TONES: Record<string, Tone> = { keyword: 'keyword', entity: 'keyword', string: 'string', comment: 'muted' };
const LINE_TONES: Record<string, Tone> = {
  'diff-add': 'good',
  'diff-remove': 'bad',
  'diff-hunk': 'accent',
  'diff-meta': 'muted',
  'markdown-heading': 'accent',
  'markdown-quote': 'muted',
  'markdown-fence': 'muted',
};
/** Where a line stands unless something is open: among an element's text, or a rule's declarations. */
const SURROUNDINGS: Record<string, string> = { html: '<p><p><p>', css: '{' };
const HAS_KEYS = new Set(['json', 'yaml', 'toml', 'css', 'hcl', 'html']);
const BARE_KEY = /^[\s-]*[\w./-]+(?=:(?:\s|$)| *= )/;
/** What may run on into the next line. A stray quote colours no more than its own. */
const OPENER = /^(?:\/\*|<!--|<#|--\[=*\[|=begin |"""|'''|`)/;

export interface Span {
  text: string;
  tone?: Tone;
}

/** The mark that began a comment or a string which the next line continues, or nothing. */
export type Open = string;

export function highlight(line: string, language: Language | undefined, open: Open): { spans: Span[]; open: Open } {
  if (!language || line.length > MAX_LINE || !line.trim()) return { spans: [{ text: line }], open };
  const { id, options } = language;
  const { parse, tokenize, SugarHigh } = loadHighlighter();
  if (options.annotateLine) {
    const tone = LINE_TONES[parse(line, options).lines[0]?.annotations[0] ?? ''];
    return { spans: [{ text: line, tone }], open };
  }
  const lead = open ? `${open} ` : (SURROUNDINGS[id] ?? '');
  // A word on the next line shows whether a comment or a string is still open there.
  const tokens = tokenize(`${lead}${line}\nx`, options);
  const keyEnd = !open && (id === 'yaml' || id === 'toml') ? (line.match(BARE_KEY)?.[0].length ?? 0) : 0;
  const spans: Span[] = [];
  let end = -lead.length;
  let tone: Tone;
  let opener = '';
  for (const [kind, token] of tokens) {
    const start = end;
    end += token.length;
    const type = SugarHigh.TokenTypes[kind] ?? '';
    // A template comes in pieces, and goes on after each `${}`.
    const isPiece = type === 'string' && id.endsWith('script') && token !== '`';
    if (!isPiece) opener = token === '}' && line.includes('${') ? '`' : TOKEN_TONES[type] ? token : '';
    tone = end <= keyEnd ? 'accent' : toneOf(type, token, id, line[end]);
    const text = line.slice(Math.max(0, start), Math.max(0, end));
    const last = spans.at(-1);
    if (last && last.tone === tone) last.text += text;
    else if (text) spans.push({ text, tone });
  }
  return { spans, open: (tone && opener.match(OPENER)?.[0]) || '' };
}

function toneOf(type: string, token: string, language: string, next: string | undefined): Tone {
  if (type === 'class') return /^\d|^null$/.test(token) ? 'number' : 'type';
  if (type !== 'identifier' && type !== 'property') return TOKEN_TONES[type];
  return next === '(' || (type === 'property' && HAS_KEYS.has(language)) ? 'accent' : undefined;
}

export const paintSpans = (spans: Span[]): string =>
  spans.reduce((line, { text, tone }) => line + (tone ? colour[tone](text) : text), '');

/** Returns a function that colours the lines of one block of code, in their order. */
export function highlighter(name: string): (line: string) => string {
  const language = languageOf(name);
  let open: Open = '';
  return (line) => {
    const read = highlight(line, language, open);
    open = read.open;
    return paintSpans(read.spans);
  };
}
