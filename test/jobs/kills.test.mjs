import { connect } from 'node:net';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bash } from '../support/play.mjs';
import { BYPASS } from '../support/project.mjs';
import { eventually, jobProject } from './support.mjs';

/** Each message brings more work, so that every blow finds some under way. */
const stepsFor = (text) => 3 * text.split('note-').length;
const SEED = Number(process.env.SEED ?? 22);
const ROUNDS = Number(process.env.ROUNDS ?? 2);

/** A moment is a number of pieces that the job has sent. A `sender` is killed after that many milliseconds. */
const blow = fc.record({
  victim: fc.constantFrom('job', 'job', 'client', 'sender'),
  moment: fc.integer({ min: 1, max: 12 }),
});

/** It does each step until it has seen that step's result, as a model would. */
function steady({ results, text: all }) {
  const name = /task-\d+/.exec(all)[0];
  const next = results.filter(({ text }) => text.includes('step done')).length;
  return next < stepsFor(all) ? bash(`echo ${next} > ${name}-${next}; echo step done ${name}-`) : 'Finished.';
}

test('whenever jobs and their clients are killed, no message and no work is lost', {
  timeout: 120_000 * ROUNDS,
}, async () => {
  const project = await jobProject(steady);
  const listen = (id, moment, act) =>
    new Promise((resolve) => {
      let pieces = 0;
      const socket = connect(`${project.home}/jobs/${id}.sock`);
      socket.on('data', (piece) => (++pieces >= moment || piece.includes('"busy":false')) && resolve(act(socket)));
      socket.on('error', () => {}).on('close', resolve);
    });

  const plans = fc.sample(fc.array(blow, { minLength: 4, maxLength: 4 }), { seed: SEED, numRuns: ROUNDS });
  const play = async (blows, round) => {
    const id = await project.bg(`task-${round}-`, ...BYPASS);
    const taken = [];
    for (const [index, { victim, moment }] of blows.entries()) {
      if (victim === 'job') await listen(id, moment, (socket) => project.kill(id).then(() => socket.destroy()));
      if (victim === 'client') await listen(id, moment, (socket) => void socket.destroy());
      const sender = project.start(['jobs', 'send', id, `note-${index}`]);
      if (victim === 'sender') setTimeout(() => sender.kill('SIGKILL'), 40 * moment);
      if ((await sender.finished).code === 0) taken.push(`note-${index}`);
      else expect(victim, sender.output.stderr).toBe('sender');
    }
    await project.succeed('jobs', 'send', id, 'last');
    expect(await project.succeed('jobs', 'wait', id)).toBe('Finished.');
    const { text } = project.model.requests.findLast(({ text }) => text.includes(`task-${round}-`));
    for (const note of taken)
      expect(text.split(note), `${note} in ${text.match(/note-\d|Go on|last/g)}`).toHaveLength(2);
    await project.succeed('jobs', 'merge', id);
    for (let step = 0; step < stepsFor(text); step++) expect(project.read(`task-${round}-${step}`)).toBe(`${step}\n`);
  };
  for (let round = 0; round < ROUNDS; round += 2)
    await Promise.all(plans.slice(round, round + 2).map((blows, i) => play(blows, round + i)));
  expect(project.model.rejections).toEqual([]);
  await eventually(project.leftovers).toEqual([]);
});
