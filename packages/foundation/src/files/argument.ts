import { resolve } from 'node:path';
import { messageOf, UsageError } from '../contracts/errors.ts';
import { nestsTooDeep, TOO_DEEP } from './nesting.ts';
import { readJsonFile, readTextFile } from './read.ts';

/** The value of a flag that takes JSON text or a JSON file's path. Only a file has a `path`. */
export function readJsonArgument(
  flag: string,
  value: string,
  cwd = '.',
): { data: unknown; text: string; path?: string } {
  if (/^\s*[{[]/.test(value)) {
    try {
      const data = JSON.parse(value);
      if (nestsTooDeep(data)) throw new Error(`it is ${TOO_DEEP}.`);
      return { data, text: value };
    } catch (error) {
      throw new UsageError(`The JSON given to ${flag} cannot be used: ${messageOf(error)}`);
    }
  }
  const path = resolve(cwd, value);
  const data = readJsonFile(path);
  if (data === undefined) throw new UsageError(`${flag} names ${value}, which is missing or empty.`);
  return { data, text: readTextFile(path) ?? '', path };
}
