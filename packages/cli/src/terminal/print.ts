import { writeSync } from 'node:fs';
import { codeOf } from '@tongs/foundation';
import { inert } from './inert.ts';

/** Synchronous, so that exiting loses nothing, and without `process.stdout`, which is slow to create. */
function write(descriptor: number, text: string): void {
  let rest = Buffer.from(`${text}\n`);
  while (rest.length) {
    try {
      rest = rest.subarray(writeSync(descriptor, rest));
    } catch (error) {
      // The reader has gone, as `head` does.
      if (codeOf(error) === 'EPIPE') return;
      if (codeOf(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

export const print = (text: string): void => write(1, inert(text));
export const printError = (text: string): void => write(2, inert(text));
export const printJson = (value: unknown, indent?: number): void =>
  write(1, withoutSeparators(JSON.stringify(value, null, indent)));

/** JSON may hold Unicode's line separators as they are, but Node 24's readline ends a line at them. */
export const withoutSeparators = (json: string): string =>
  json.replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029');
