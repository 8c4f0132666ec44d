import { planning, propose, stageOf, stepOf, todo } from '../test/plans/script.mjs';
import { elapsed, timed } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, startAgent, succeed } from './scenes.mjs';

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

/** When each of four writers, which need a worktree each, sends its first request. */
async function writers(scratch) {
  const todos = many(4, (i) => todo(`w${i}`, { layer: 'content', writes: [`w${i}.txt`] }));
  const { requests } = await scratch.serve(
    planning({ plans: [todos], work: () => ({ text: 'Done.', delayMs: STEP_MS }) }),
  );
  const id = await propose(scratch);
  const start = performance.now();
  await succeed(scratch, ['plan', 'approve', id, ...BYPASS]);
  return requests.filter(stepOf).map(({ at }) => at - start);
}

/** From a message to the request in which a running step sees it, with an instant model. */
async function steering(scratch, count) {
  const todos = many(count, (i) => todo(`s${i}`, { depends_on: i ? ['s0'] : [] }));
  let sentAt;
  const work = () => {
    if (!sentAt) agent.send({ type: 'prompt', text: 'Be brief.' });
    sentAt ??= performance.now();
    return 'Done.';
  };
  const steer = () => ({ tell: ['s0'], todos: [{ ...todos[1], description: 'Briefly.' }] });
  const { requests } = await scratch.serve(planning({ plans: [todos], steer, work }));
  const agent = startAgent(scratch);
  await agent.run(`/plan approve ${await propose(scratch)}`);
  return requests.find((request) => stageOf(request) === 'step' && request.text.includes('Be brief.')).at - sentAt;
}

async function reads(scratch, count) {
  const calls = many(count, (i) => call('read', { file_path: 'a.txt', limit: i + 1 }));
  const { requests } = await scratch.serve([{ calls }, 'Done.']);
  await succeed(scratch, ['-p', 'go']);
  return requests[1].at - requests[0].finishedAt;
}

export default async (report) => {
  await inScratch({ 'a.txt': 'a\n' }, async (scratch) => {
    for (const count of [50, 500]) report(`${count} reads in one reply`, await reads(scratch, count), 'ms');
    report('four sub-agents against one', (await subAgents(scratch, 4)) / (await subAgents(scratch, 1)), 'times', 1.3);
    const stretch = (await plan(scratch, 4, STEP_MS)) / (3 * STEP_MS);
    report('a plan of 12 steps against its critical path', stretch, 'times', 1.15);
    for (const width of [3, 33])
      report(`a plan of ${3 * width} steps with an instant model`, await plan(scratch, width, 0), 'ms');
    for (const count of [12, 100])
      report(`a message reaches a step, in a plan of ${count}`, await steering(scratch, count), 'ms');
  });
  const files = manyFiles(8000, (i) => [`src/${i % 80}/${i}.js`, `export const value = ${i};\n`]);
  const starts = await inScratch(files, writers, { git: true });
  report('the first of four writing steps in 8,000 files starts', starts[0], 'ms');
  report('the fourth starts', starts[3], 'ms');
};
