import { type JsonSchema, messageOf, UsageError } from '@tongs/foundation';
import { Ajv } from 'ajv';
import { Ajv2019 } from 'ajv/dist/2019.js';
import { Ajv2020 } from 'ajv/dist/2020.js';
import formats from 'ajv-formats';

const MAX_PROBLEMS = 10;

/** Patterns written for other languages have escapes such as `\_`, which the flag `u` refuses. */
const regExp = Object.assign(
  (pattern: string, flags: string) => new RegExp(pattern, /\\[pP]\{|\\u\{|[^\0-\uffff]/u.test(pattern) ? flags : ''),
  { code: 'new RegExp' },
);

/** Returns a function that says what is wrong with a value, if anything. */
export function validatorOf({ $schema, ...schema }: JsonSchema): (value: unknown) => string | undefined {
  const Draft =
    /2020-12/.test(`${$schema}`) || 'prefixItems' in schema ? Ajv2020 : /2019-09/.test(`${$schema}`) ? Ajv2019 : Ajv;
  const ajv = new Draft({ allErrors: true, strict: false, logger: false, code: { regExp } });
  formats.default(ajv);
  try {
    const fits = ajv.compile(schema);
    return (value) => {
      if (fits(value)) return undefined;
      const problems = (fits.errors ?? []).slice(0, MAX_PROBLEMS);
      return problems
        .map(({ instancePath, message, params }) => `answer${instancePath} ${message} ${JSON.stringify(params)}`)
        .join('; ');
    };
  } catch (error) {
    throw new UsageError(`--json-schema cannot be used: ${messageOf(error)}.`);
  }
}
