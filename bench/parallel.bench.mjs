import { planning, propose, todo } from '../test/plans/script.mjs';
import { elapsed, timed } from './measure.mjs';
import { call, inScratch, many, succeed } from './scenes.mjs';

export const title = 'Parallel calls, sub-agents and plans';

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
    many(width, (column) => todo(`s${row}-${column}`, { depends_on: before(row, column) })),
  );
  await scratch.serve(planning({ plans: [todos], work: () => ({ text: 'Done.', delayMs: stepMs }) }));
  const id = await propose(scratch, '--max-parallel', String(width));
  return elapsed(() => succeed(scratch, ['plan', 'approve', id]));
}

async function reads(scratch, count) {
  const calls = many(count, (i) => call('read', { file_path: 'a.txt', limit: i + 1 }));
  const { requests } = await scratch.serve([{ calls }, 'Done.']);
  await succeed(scratch, ['-p', 'go']);
  return requests[1].at - requests[0].finishedAt;
}

export default (report) =>
  inScratch({ 'a.txt': 'a\n' }, async (scratch) => {
    for (const count of [50, 500]) report(`${count} reads in one reply`, await reads(scratch, count), 'ms');
    report('four sub-agents against one', (await subAgents(scratch, 4)) / (await subAgents(scratch, 1)), 'times', 1.3);
    const stretch = (await plan(scratch, 4, STEP_MS)) / (3 * STEP_MS);
    report('a plan of 12 steps against its critical path', stretch, 'times', 1.15);
    for (const width of [3, 33])
      report(`a plan of ${3 * width} steps with an instant model`, await plan(scratch, width, 0), 'ms');
  });
