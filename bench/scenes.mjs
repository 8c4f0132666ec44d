// The projects and runs that benchmarks share. Each throws if tongs fails, so that a failure never becomes a time.
import { createRequire } from 'node:module';
import { makeScratch } from '../test/support/scratch.mjs';

export { call } from '../test/support/model/server.mjs';

export const BYPASS = ['--permission-mode', 'bypassPermissions'];

export const many = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/** `make` returns a path and its content. */
export const manyFiles = (count, make) => Object.fromEntries(many(count, make));

export async function inScratch(files, work, options) {
  const scratch = makeScratch(files, options);
  try {
    return await work(scratch);
  } finally {
    await scratch.cleanUp();
  }
}

/** An agent of the built SDK, which is closed with the project at the latest. */
export function startAgent(scratch, options) {
  const { createAgent } = createRequire(import.meta.url)('../dist/chunks/sdk.cjs');
  const agent = createAgent({ cwd: scratch.root, env: scratch.env, ...options });
  scratch.onCleanUp(agent.close);
  return agent;
}

export async function succeed(scratch, args, options) {
  const result = await scratch.run(args, options);
  if (result.code !== 0) throw new Error(`tongs ${args.join(' ')} failed: ${result.stderr}`);
  return result;
}

/** The milliseconds from the start of a run to its only request. */
export async function untilRequest(scratch, model, args = ['-p', 'hello']) {
  const start = performance.now();
  await succeed(scratch, args);
  return model.requests.at(-1).at - start;
}

/** Makes one call a reply. A call's wait runs from the end of its reply to the next request. */
export async function playCalls(scratch, calls, { args = [], delayMs, env } = {}) {
  const { requests } = await scratch.serve(({ index }) =>
    calls[index] ? { calls: [calls[index]], delayMs } : 'Done.',
  );
  await succeed(scratch, ['-p', 'go', '--context-window', '1000000', ...args], { env });
  const { results, text } = requests.at(-1);
  const failed = results.find(({ isError }) => isError);
  if (failed) throw new Error(failed.text);
  return { waits: calls.map((_, i) => requests[i + 1].at - requests[i].finishedAt), results, text };
}

/** Milliseconds from now until the program in a terminal writes `mark`. */
export function untilWritten(tui, mark) {
  const start = performance.now();
  return new Promise((resolve) => {
    const listener = tui.child.onData((data) => {
      if (!data.includes(mark)) return;
      listener.dispose();
      resolve(performance.now() - start);
    });
  });
}
