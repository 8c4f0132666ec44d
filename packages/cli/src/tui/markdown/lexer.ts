import type { Marked, MarkedToken } from 'marked';
import { loadMarked } from '../libraries.ts';

let marked: Marked | undefined;

/** Markdown's blocks. HTML and link definitions count as prose, since a terminal would otherwise swallow them. */
export function lex(source: string): MarkedToken[] {
  marked ??= new (loadMarked().Marked)({ tokenizer: { html: () => undefined, def: () => undefined } });
  return marked.lexer(source) as MarkedToken[];
}
