import { renderMarkdown } from './stream.ts';

const LULL_MS = 250;
/** V8 compiles a pattern apart, and at most cost, for text beyond Latin-1, which one dash makes of a whole reply. */
const SAMPLE = '## –\n\n– **–** *–* `–`\n\n- –\n';

let timer: NodeJS.Timeout | undefined;

/** Loading the lexer and compiling its patterns takes 30 ms, which a lull in typing hides. Call it at each key. */
export function warmUpInLull(): void {
  timer ??= setTimeout(() => renderMarkdown(SAMPLE, 80), LULL_MS).unref();
  timer.refresh();
}
