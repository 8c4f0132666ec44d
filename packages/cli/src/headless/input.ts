import { fstatSync } from 'node:fs';
import { UsageError } from '@tongs/foundation';
import { decode } from '@tongs/foundation/files';
import { printError } from '../terminal/print.ts';

const SILENCE_MS = 2000;
const MAX_PIPED_BYTES = 4_000_000;

/** The prompt, followed by whatever is piped in. `cameLate` tells whether a pipe that was given up has spoken since. */
export async function readPrompt(prompt: string): Promise<{ text: string; cameLate(): Promise<boolean> }> {
  const chunks: Buffer[] = [];
  // A terminal and /dev/null are both character devices, and neither brings input.
  const ended = fstatSync(0).isCharacterDevice() || (await readPipe(chunks, prompt !== ''));
  const piped = chunks.length ? decode(Buffer.concat(chunks)).text : '';
  const text = [prompt, piped].filter((part) => part.trim()).join('\n\n');
  if (!text) throw new UsageError('-p needs a prompt: tongs -p "PROMPT", or pipe one in.');
  // What has come in the same moment as the model's reply is read first.
  return {
    text,
    cameLate: async () => !ended && new Promise((resolve) => setImmediate(() => resolve(chunks.length > 0))),
  };
}

/** Resolves to false if it gave up waiting. */
function readPipe(chunks: Buffer[], mayGiveUp: boolean): Promise<boolean> {
  return new Promise((resolve, reject) => {
    let size = 0;
    const onSilence = async (): Promise<void> => {
      const waits = (await import('./producer.ts')).hasProducer();
      if (size) return;
      const what = waits
        ? 'waiting for the command that writes to stdin'
        : 'nothing came on stdin within 2 s, so it is ignored';
      printError(`notice: ${what}. To skip this wait, add < /dev/null.`);
      if (!waits) resolve(false);
    };
    const timer = mayGiveUp ? setTimeout(onSilence, SILENCE_MS) : undefined;
    process.stdin
      .on('data', (chunk: Buffer) => {
        clearTimeout(timer);
        size += chunk.length;
        chunks.push(chunk);
        if (size <= MAX_PIPED_BYTES) return;
        process.stdin.destroy();
        reject(
          new UsageError('The piped input is over the limit of 4 MB. Save it to a file and name that in the prompt.'),
        );
      })
      .on('end', () => {
        clearTimeout(timer);
        resolve(true);
      })
      .on('error', reject);
  });
}
