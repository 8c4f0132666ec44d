import fc from 'fast-check';
import { expect, test } from 'vitest';
import { globSource } from './glob.ts';

const WILDCARDS: Record<string, string> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

/** Tries every place for every wildcard. */
const exhaustive = (glob: string): string =>
  glob.replace(/(?<=^|\/)\*\*(?:\/|$)|(\*+)|\?/g, (token, stars) => WILDCARDS[stars ? '*' : token] as string);

const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 9 });

test('a glob matches just what an exhaustive search matches', () => {
  const agree = (glob: string, paths: string[]): void => {
    const matching = (source: string): string[] => paths.filter((path) => new RegExp(`^${source}(?:/|$)`).test(path));
    expect(matching(globSource(glob))).toEqual(matching(exhaustive(glob)));
  };
  const paths = fc.array(textOf('a', 'b', 'a/', 'b/'), { minLength: 40, maxLength: 40 });
  fc.assert(fc.property(textOf('a', 'b', '/', '*', '?', '**/', '[ab]'), paths, agree), { seed: 1, numRuns: 2000 });
});
