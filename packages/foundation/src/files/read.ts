import { type Dirent, readdirSync, readFileSync, statSync } from 'node:fs';
import stripJsonComments from 'strip-json-comments';
import { codeOf, messageOf, UserError } from '../contracts/errors.ts';
import { decode } from './encoding.ts';
import { nestsTooDeep, TOO_DEEP } from './nesting.ts';

const MAX_CONFIG_BYTES = 4 * 1024 * 1024;

/** A configuration file's text, without a byte-order mark and with LF line ends; `undefined` if it is absent. */
export function readTextFile(path: string): string | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return undefined;
    if (!stats.isFile()) throw new Error('it is not a regular file');
    if (stats.size > MAX_CONFIG_BYTES) throw new Error('it is larger than the limit of 4 MB');
    return decode(readFileSync(path)).text.replace(/\r\n?/g, '\n');
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return undefined;
    throw new UserError(`Cannot read ${path}: ${messageOf(error)}.`);
  }
}

/** Allows comments and trailing commas. `undefined` if the file is absent or blank. */
export function readJsonFile(path: string): unknown {
  const text = stripJsonComments(readTextFile(path) ?? '', { trailingCommas: true });
  if (!text.trim()) return undefined;
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new UserError(`${path} is not valid JSON: ${messageOf(error)}. Fix or remove the file.`);
  }
  if (nestsTooDeep(value)) throw new UserError(`${path} is ${TOO_DEEP}. Fix or remove the file.`);
  return value;
}

/** For a file that will be written back, which would lose its comments. */
export function readJsonFileToChange(path: string): unknown {
  const text = readTextFile(path) ?? '';
  if (stripJsonComments(text) === text) return readJsonFile(path);
  throw new UserError(`Nothing was saved: ${path} has comments, which would be lost. Edit it by hand, or remove them.`);
}

/** A folder's entries by name; none if it is absent. */
export function listFolder(path: string): Dirent[] {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
    return readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch (error) {
    if (codeOf(error) === 'ENOTDIR') return [];
    throw new UserError(`Cannot list ${path}: ${messageOf(error)}.`);
  }
}

/** Whether a JSON value is an object. */
export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
