import { renderMarkdown } from './stream.ts';

const LULL_MS = 250;

let timer: NodeJS.Timeout | undefined;

/** Loading the lexer and compiling its patterns takes 30 ms, which a lull in typing hides. Call it at each key. */
export function warmUpInLull(): void {
  timer ??= setTimeout(() => renderMarkdown('## a\n\nb **c** *d* `e`\n\n- f\n', 80), LULL_MS).unref();
  timer.refresh();
}
