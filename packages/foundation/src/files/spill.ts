import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { randomHex } from '../random/index.ts';

/** Holds output that was too long for the model. It is the one part of the home folder that tools read unasked. */
export const spillFolder = (home: string): string => join(home, 'output');

export function newSpillPath(home: string): string {
  mkdirSync(spillFolder(home), { recursive: true, mode: 0o700 });
  return join(spillFolder(home), `${randomHex(12)}.txt`);
}

/** The files of long output that a text names. */
export const spillsNamedIn = (text: string, home: string): string[] =>
  [...text.matchAll(/\/output\/([0-9a-f]+\.txt)/g)].map(([, name = '']) => join(spillFolder(home), name));
