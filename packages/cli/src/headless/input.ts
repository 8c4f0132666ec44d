import { fstatSync } from 'node:fs';
import { UsageError } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';
import { printError } from '../terminal/print.ts';

const SILENCE_MS = 2000;
const MAX_PIPED_BYTES = 4_000_000;

/** The prompt, followed by whatever is piped in. */
export async function readPrompt(prompt: string): Promise<string> {
  // A terminal and /dev/null are both character devices, and neither brings input.
  const piped = fstatSync(0).isCharacterDevice() ? '' : await readPipe(prompt !== '');
  const text = [prompt, piped].filter((part) => part.trim()).join('\n\n');
  if (!text) throw new UsageError('-p needs a prompt: tongs -p "PROMPT", or pipe one in.');
  return text;
}

function readPipe(mayGiveUp: boolean): Promise<string> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    const giveUp = (): void => {
      printError('notice: nothing came on stdin within 2 s, so it is ignored. To skip this wait, add < /dev/null.');
      process.stdin.destroy();
      resolve('');
    };
    const timer = mayGiveUp ? setTimeout(giveUp, SILENCE_MS) : undefined;
    process.stdin
      .on('data', (chunk: Buffer) => {
        clearTimeout(timer);
        size += chunk.length;
        if (size <= MAX_PIPED_BYTES) return void chunks.push(chunk);
        process.stdin.destroy();
        reject(
          new UsageError('The piped input is over the limit of 4 MB. Save it to a file and name that in the prompt.'),
        );
      })
      .on('end', () => {
        clearTimeout(timer);
        resolve(decode(Buffer.concat(chunks)).text);
      })
      .on('error', reject);
  });
}
