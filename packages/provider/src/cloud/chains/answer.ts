import type { Credentials } from '../cloud.ts';

/**
 * Each chain is a program of its own. The vendors' libraries read `process.env`, cannot be stopped, and would stay in
 * memory. The answer is the last line of its output.
 */
export function answer(find: () => Promise<Credentials>): void {
  const end = (result: object): void => void process.stdout.write(`\n${JSON.stringify(result)}`, () => process.exit());
  find().then(end, (error) => end({ failure: String(error?.message ?? error) }));
}
