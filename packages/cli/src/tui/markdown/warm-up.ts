import { renderMarkdown } from './stream.ts';

const LULL_MS = 250;
const SAMPLE = '## a\n\nb **c** *d* `e`\n\n- f\n';

let timer: NodeJS.Timeout | undefined;

/** Loading the lexer and compiling its patterns takes 30 ms, which a lull in typing hides. Call it at each key. */
export function warmUpInLull(): void {
  timer ??= setTimeout(warmUp, LULL_MS).unref();
  timer.refresh();
}

/** V8 compiles a pattern anew for text beyond Latin-1, which one dash makes of a whole reply. */
function warmUp(): void {
  for (const text of [SAMPLE, SAMPLE.replace(/[a-f]/g, '$&–')]) renderMarkdown(text, 80);
}
