import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jobProject } from '../jobs/support.mjs';
import { bash } from '../support/play.mjs';
import { BYPASS } from '../support/project.mjs';
import { gate, planning, propose, todo } from './script.mjs';

const SEEDS = Array.from({ length: Number(process.env.ROUNDS ?? 20) }, (_, i) => Number(process.env.SEED ?? 1) + i);
const MESSAGE = 'Sign your work.';

const append = (id, word = id) => `echo ${word} >> ${id}.txt`;
const step = (id, depends_on, more) =>
  todo(id, { layer: 'content', writes: [`${id}.txt`], depends_on, check: `test -s ${id}.txt`, ...more });

// Steps alone in the project, steps side by side in worktrees, steps without a check, and one without a model.
const TODOS = [
  step('s1', []),
  step('s2', ['s1']),
  step('s3', ['s1'], { check: undefined }),
  step('s4', ['s1']),
  step('s5', ['s2']),
  step('s6', ['s3', 's4', 's5'], { check: undefined }),
  step('s7', ['s6'], { tool: 'bash', params: { command: append('s7') } }),
  step('s8', ['s7']),
  step('s9', ['s7'], { check: undefined }),
  step('s10', ['s7']),
  step('s11', ['s8', 's9', 's10']),
  step('s12', ['s11']),
];
const REVISED = step('s12', ['s11'], { title: 'revised', check: 'grep -q revised s12.txt' });

test.each(SEEDS)('a plan of 12 steps is steered, killed, resumed and undone: seed %i', async (seed) => {
  // The kill comes some milliseconds after one of the 120 or so events that a whole run sends.
  const blow = fc.record({ event: fc.integer({ min: 1, max: 115 }), ms: fc.integer({ min: 0, max: 25 }) });
  const [{ event: moment, ms }] = fc.sample(blow, { seed, numRuns: 1, unbiased: true });
  let watched = gate();
  const stored = () => JSON.parse(project.query('SELECT data FROM plans')[0].data);

  async function work(title, { text, results }) {
    const steer = await watched;
    if (title === 's5' && !results.length && !stored().messages) await steer();
    const file = title === 'revised' ? 's12' : title;
    if (!results.length) return bash(append(file, title));
    return text.includes(MESSAGE) && results.length === 1 ? bash(append(file, 'signed')) : 'Fine.';
  }
  const steer = () => ({ tell: ['s5', 's9'], todos: [REVISED] });
  const files = Object.fromEntries(TODOS.slice(0, 9).map(({ id }) => [`${id}.txt`, 'old\n']));
  const project = await jobProject(planning({ plans: [TODOS], steer, work }), files);
  const plan = await propose(project);

  async function run(verb, killAt) {
    watched = gate();
    const job = await project.succeed('plan', verb, plan, '--bg', '--no-worktree', ...BYPASS);
    const pid = project.pidOf(job);
    const socket = connect(`${project.home}/jobs/${job}.sock`).on('error', () => {});
    const [closed, heard] = [new Promise((resolve) => socket.on('close', resolve)), gate()];
    const send = (command) => socket.write(`${JSON.stringify(command)}\n`);
    watched.open(() => {
      send({ type: 'prompt', text: MESSAGE });
      return heard;
    });
    let count = 0;
    const take = ({ type, id, text, agent, events = [] }) => {
      events.forEach(take);
      if (type === 'question') send({ type: 'answer', id, answer: 'approve' });
      if (type === 'user_message' && text === MESSAGE) {
        // Some kills come as the message is being stored.
        if (killAt > count && seed % 4 === 0) {
          count = killAt;
          process.kill(pid, 'SIGKILL');
        }
        heard.open();
      }
      if (type === 'run_end' && agent === 'main') socket.end();
      if (/^(plan_step|tool_|run_|question)/.test(type) && ++count === killAt) setTimeout(() => project.kill(job), ms);
    };
    createInterface({ input: socket })
      .on('error', () => {})
      .on('line', (line) => line.endsWith('}') && take(JSON.parse(line)));
    await closed;
    expect(count).toBeGreaterThanOrEqual(killAt ?? 0);
    await expect.poll(() => project.exists(`/proc/${pid}/cwd`)).toBe(false);
    return job;
  }

  let job = await run('approve', moment);
  if (stored().status !== 'done') job = await run('resume');
  expect(stored()).toMatchObject({ status: 'done', messages: [{ text: MESSAGE }] });
  const lines = { s5: 's5\nsigned', s9: 's9\nsigned', s12: 'revised' };
  for (const { id } of TODOS)
    expect(project.read(`${id}.txt`), id).toBe(`${files[`${id}.txt`] ?? ''}${lines[id] ?? id}\n`);
  expect(project.leftovers().filter((left) => left.id !== job && left !== `${job}.sock`)).toEqual([]);

  await project.succeed('undo');
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');
});
