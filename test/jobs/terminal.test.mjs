import { expect, test } from 'vitest';
import { planning, propose, shown, todo } from '../plans/script.mjs';
import { bash, write } from '../support/play.mjs';
import { BYPASS, call } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { gated } from '../tui/start.mjs';
import { byTask, eventually, jobProject } from './support.mjs';

test('three jobs outlive their terminal; from a new one, one is answered, two are merged and one is dropped', async () => {
  const { reply, release } = gated('Alpha is finished.');
  const project = await jobProject(
    byTask({
      alpha: [write('alpha.txt', 'alpha\n'), reply],
      beta: [{ text: 'I need a shell.', calls: [bash('echo beta | tee beta.txt; sh -c true')] }, 'Beta is finished.'],
      gamma: [write('gamma.txt', 'gamma\n')],
    }),
  );
  const first = openTerminal(project, [], { command: ['/bin/sh', '-i'], env: { NODE: process.execPath, TONGS } });
  first.type('for task in alpha beta gamma; do "$NODE" "$TONGS" --bg $task --permission-mode acceptEdits; done\r');
  await first.waitFor(() => /needs you: beta/.test(first.raw) && /is done: gamma/.test(first.raw));
  const idOf = Object.fromEntries(project.query('SELECT title, id FROM jobs').map(({ title, id }) => [title, id]));
  first.type(`"$NODE" "$TONGS" attach ${idOf.alpha}\r`);
  await first.waitFor('alpha.txt');
  first.child.kill('SIGHUP');
  await first.exited;

  const board = openTerminal(project, ['jobs'], { columns: 100 });
  const shows = (wanted) => board.waitFor(wanted, board.screen);
  await shows(/^3 jobs, 1 waiting for you\n\n› \? waiting .* beta .*\n +tongs\/beta-\w+ .*echo beta/);
  await shows(/running .* alpha +\+1 -0 +\$0\.\d+/);
  board.press('a');
  await shows(/I need a shell\..*Yes, once/s);
  board.press('enter');
  await shows(/› ✓ done .* beta/);
  release();
  await board.waitFor(() => board.raw.includes('is done: alpha'));

  board.press('down');
  await shows(/› ✓ done .* gamma/);
  board.press('d');
  await shows('1 changed file, which would be lost. Drop it? [y/N]');
  board.press('y');
  await shows(/^2 jobs/);
  for (const left of ['1 job', '0 jobs']) {
    board.press('m');
    await shows(new RegExp(`^${left}\n.*Merged 1 file`, 's'));
  }
  board.press('q');
  expect((await board.exited).exitCode).toBe(0);
  expect(project.git('status', '--short')).toBe('?? alpha.txt\n?? beta.txt\n');
  expect(project.leftovers()).toEqual([]);
});

test('/detach turns a conversation into a job after its running call, and two terminals can attach', async () => {
  const wait = (name) => bash(`echo started ${name}; until [ -e ${name} ]; do sleep 0.05; done; echo ${name} >> ran`);
  const project = await jobProject(byTask({ work: [wait('one'), wait('two'), 'All done.', 'Hello to both.'] }));
  const tui = openTerminal(project, ['work', ...BYPASS]);
  await tui.waitFor(/^\W*started one$/m);
  await tui.submit('/detach');
  await tui.waitFor('Detaching when the running call ends');
  project.write('one', '');
  await tui.exited;
  const [, id] = /This is now job (\w+)/.exec(tui.text());

  const both = [openTerminal(project, ['attach', id]), openTerminal(project, ['attach', id])];
  for (const each of both) await each.waitFor(/tongs \d.*> work.*started one.*^\W*started two$/ms);
  project.write('two', '');
  await both[0].waitFor('All done.');
  await both[0].submit('say hello');
  await both[1].waitFor(/All done.*> say hello.*Hello to both/s);
  for (const each of both) await each.submit('/detach');
  await eventually(() => project.row(id)).toMatchObject({ state: 'done', owner: null });
  expect(project.read('ran')).toBe('one\ntwo\n');

  const later = openTerminal(project, ['attach', id]);
  await later.waitFor(/context \d+%/);
  expect(later.text().match(/Hello to both/g)).toHaveLength(1);
  await project.kill(id);
  await later.waitFor(`tongs attach ${id}\` goes on with it`);
});

test('/detach ends no background task unasked, and the job then starts it again', async () => {
  const build = call('bash', { command: 'echo compiling; sleep 600', run_in_background: true });
  const project = await jobProject([build, 'Waiting for it.', bash('touch built'), 'Built.']);
  const tui = openTerminal(project, ['work', ...BYPASS]);
  await tui.waitFor('Waiting for it.');
  await tui.submit('/detach');
  await tui.waitFor('Background tasks cannot move');
  await tui.submit('/detach');
  await tui.exited;
  const [, id] = /This is now job (\w+)/.exec(tui.text());
  expect(await project.succeed('jobs', 'wait', id)).toBe('Built.');
  expect(project.model.requests[2].text).toMatch(/ended these background tasks.*t1 \(echo compiling; sleep 600\)/s);
});

test('/detach goes on with a plan, and leaves its work to no other agent', async () => {
  let tries = 0;
  const work = (_, { results }) => (results.length ? 'Fine.' : tries++ ? write('a', 'done') : { delayMs: 600_000 });
  const project = await jobProject(planning({ plans: [[todo('a', { layer: 'content', writes: ['a'] })]], work }));
  const plan = await propose(project);
  const tui = openTerminal(project, [`/plan approve ${plan}`, ...BYPASS]);
  await eventually(() => tries).toBe(1);
  await tui.submit('/detach');
  await tui.exited;
  await project.succeed('jobs', 'wait', /This is now job (\w+)/.exec(tui.text())[1]);
  expect([(await shown(project, plan)).status, project.read('a')]).toEqual(['done', 'done']);
});

test('and with the attempts of /best-of', async () => {
  const script = ({ index, results }) => (index < 2 ? { delayMs: 600_000 } : results.length ? 'Fine.' : write('b', ''));
  const project = await jobProject(script);
  const tui = openTerminal(project, ['/best-of haiku,opus go', '--until', 'test -e b', ...BYPASS]);
  await eventually(() => project.model.count).toBe(2);
  await tui.submit('/detach');
  await tui.exited;
  const [, id] = /This is now job (\w+)/.exec(tui.text());
  expect(await project.succeed('jobs', 'wait', id)).toContain('Applied the attempt');
});

test('leaving a worktree offers to keep or merge it', async () => {
  const project = await jobProject([write('b', 'b\n'), 'Written.']);
  const leave = async (args, answer) => {
    const tui = openTerminal(project, ['-w', 'topic', ...args]);
    await tui.waitFor('Written.');
    await tui.idle();
    await tui.submit('/exit');
    await tui.waitFor('tongs/topic has 1 changed file. [m]erge, [K]eep or [d]rop?');
    tui.type(`${answer}\r`);
    expect((await tui.exited).exitCode).toBe(0);
  };
  await leave([...BYPASS, 'go'], '');
  expect(project.exists('b')).toBe(false);
  await leave(['-c'], 'm');
  expect([project.read('b'), project.leftovers()]).toEqual(['b\n', []]);
});
