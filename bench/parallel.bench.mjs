import { planning, propose, todo } from '../test/plans/script.mjs';
import { call } from '../test/support/model/server.mjs';
import { makeScratch } from '../test/support/scratch.mjs';
import { succeed, timed } from './measure.mjs';

const STEP_MS = 1000;

async function subAgents(scratch, count) {
  const calls = Array(count).fill(call('agent', { prompt: 'look around' }));
  await scratch.serve(({ tools, results }) => {
    if (!tools.some(({ name }) => name === 'agent')) return { text: 'Report.', delayMs: STEP_MS };
    return results.length ? 'Done.' : { calls };
  });
  return timed(() => succeed(scratch, ['-p', 'go']), 1);
}

/** Columns of three steps. Each step needs one or two of the row before. */
async function plan(scratch, width, stepMs) {
  const before = (row, column) =>
    row ? [...new Set([column, column - (column % 2)])].map((other) => `s${row - 1}-${other}`) : [];
  const todos = [0, 1, 2].flatMap((row) =>
    Array.from({ length: width }, (_, column) => todo(`s${row}-${column}`, { depends_on: before(row, column) })),
  );
  await scratch.serve(planning({ plans: [todos], work: () => ({ text: 'Done.', delayMs: stepMs }) }));
  const id = await propose(scratch, '--max-parallel', String(width));
  const start = performance.now();
  await succeed(scratch, ['plan', 'approve', id]);
  return performance.now() - start;
}

export default async function (report) {
  const scratch = makeScratch();
  try {
    report('four sub-agents against one', (await subAgents(scratch, 4)) / (await subAgents(scratch, 1)), 'times', 1.3);
    report(
      'a 12-step plan against its critical path',
      (await plan(scratch, 4, STEP_MS)) / (3 * STEP_MS),
      'times',
      1.15,
    );
    report('a 99-step plan with an instant model', await plan(scratch, 33, 0), 'ms');
  } finally {
    await scratch.cleanUp();
  }
}
