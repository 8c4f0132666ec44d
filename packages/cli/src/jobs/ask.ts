import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { inert } from '../terminal/inert.ts';

/** One line from the person, in lower case. Ctrl+C and Ctrl+D give an empty one. */
export async function askLine(question: string): Promise<string> {
  const reader = createInterface({ input: process.stdin, output: process.stderr, prompt: inert(question) });
  reader.prompt();
  const [line = ''] = await Promise.race([once(reader, 'line'), once(reader, 'close')]);
  reader.close();
  return line.trim().toLowerCase();
}
