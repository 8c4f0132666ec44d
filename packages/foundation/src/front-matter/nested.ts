import { parse } from 'yaml';
import { codeOf } from '../contracts/errors.ts';
import { nestsTooDeep, TOO_DEEP } from '../files/index.ts';

/** The library takes quadratic time over a map's keys. */
const MAX_CHARACTERS = 50_000;

/** `raw` is all that follows a field's colon. */
export function parseNested(raw: string): unknown {
  if (raw.length > MAX_CHARACTERS) throw new Error('It is over the limit of 50,000 characters');
  try {
    const { field } = parse(`field:${raw}`);
    if (!nestsTooDeep(field)) return field;
  } catch (error) {
    if (codeOf(error) !== 'RESOURCE_EXHAUSTION') throw error;
  }
  throw new Error(`It is ${TOO_DEEP}`);
}
