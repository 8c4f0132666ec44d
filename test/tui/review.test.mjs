import { chmodSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { jobProject } from '../jobs/support.mjs';
import { planning, todo } from '../plans/script.mjs';
import { BYPASS, call } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { gated, lastAsked, start } from './start.mjs';

const numbered = (count) => Array.from({ length: count }, (_, at) => `const v${at + 1} = ${at + 1};\n`).join('');
const BEFORE = numbered(40);
const THREE_HUNKS = call('bash', {
  command: "sed -i 's/= 5;/= 500;\\nextra();/; s/= 20;/= 2000;/; s/= 35;/= 3500;/' a.js",
});

async function reviewing(script, options) {
  const started = await start(script, { args: BYPASS, files: { 'a.js': BEFORE }, rows: 40, ...options });
  const { tui } = started;
  await tui.submit('go');
  await tui.waitFor('Done.');
  await tui.idle();
  const sees = (wanted) => tui.waitFor(wanted, tui.screen);
  const click = (text) => {
    const rows = tui.screen().split('\n');
    const y = rows.findIndex((row) => row.includes(text));
    tui.type(`\x1b[<0;${rows[y].indexOf(text) + 1};${y + 1}M`);
  };
  return { ...started, sees, click };
}

test('one hunk of three is reverted, another gets a comment, and the model hears of both', async () => {
  const { project, model, tui, sees } = await reviewing([THREE_HUNKS, 'Done.', 'Understood.']);
  expect(tui.text()).toContain('changed 1 file, +4 −3: a.js');
  await tui.submit('/diff');
  await sees(/1 file {2}\+4 -3.*▌ +5 \+ const v5 = 500;/s);
  tui.type('nncWhy so high?\r');
  await sees(/36 \+ const v35 = 3500;\n.*You: Why so high\?/);
  tui.type('ppx');
  await sees(/\+2 -2.*35 \+ const v35 = 3500;\n.*You: Why so high\?.*Reverted the hunk/s);
  expect(project.read('a.js')).toBe(BEFORE.replace('= 20;', '= 2000;').replace('= 35;', '= 3500;'));
  tui.type('s');
  await tui.waitFor('Understood.');
  expect(lastAsked(model)).toContain('a.js:35\n```diff\n+const v35 = 3500;\n```\nWhy so high?');
  expect(model.requests.at(-1).text).toMatch(/(undid|undone|reverted)[^\n]*a\.js/i);

  await tui.idle();
  await tui.submit('/redo');
  await tui.waitFor('Redone');
  expect(project.read('a.js')).toContain('= 500;\nextra();');
});

test("files come back whole, the person's own edits stay, and lock files start folded", async () => {
  const files = { 'a.js': BEFORE, 'run.sh': 'echo hi\n', 'package-lock.json': '"old"\n' };
  const command = `${THREE_HUNKS.input.command}; chmod 700 b.sh; echo '"locked"' > package-lock.json; rm run.sh; echo made > new.txt`;
  const mode = (path) => statSync(project.path(path)).mode & 0o777;
  const prepare = () => chmodSync(project.path('run.sh'), 0o755) ?? call('bash', { command });
  let project;
  const started = await start([prepare, 'Done.'], { args: BYPASS, files: { ...files, 'b.sh': '' }, rows: 50 });
  project = started.project;
  const { tui } = started;
  const sees = (wanted) => tui.waitFor(wanted, tui.screen);
  await tui.submit('go');
  await tui.waitFor(/changed 5 files, \+6 −5\n.*Done\./s);
  project.write('a.js', `${project.read('a.js')}mine();\n`);
  await tui.idle();
  await tui.submit('/diff');
  await sees(/a\.js .*not the agent's.*mode 644 became 700.*▸ package-lock\.json .*generated/s);
  expect(tui.screen()).not.toContain('locked');
  for (const left of [4, 3, 2, 1]) {
    tui.type('X');
    await sees(new RegExp(` ${left} files? `));
  }
  expect([project.read('a.js'), project.exists('new.txt')]).toEqual([`${BEFORE}mine();\n`, false]);
  expect([mode('run.sh'), mode('b.sh')]).toEqual([0o755, 0o644]);
  tui.press('enter');
  await sees('"locked"');
  tui.type('u');
  await sees(/2 files.*Brought back/s);
  expect(project.exists('run.sh')).toBe(false);
});

test('a file that changed after it was shown is not reverted', async () => {
  const { project, tui, sees } = await reviewing([THREE_HUNKS, 'Done.']);
  await tui.submit('/diff a.js');
  await sees('v5 = 500');
  const edited = `first();\n${project.read('a.js')}`;
  project.write('a.js', edited);
  tui.type('x');
  await sees(/6 \+ const v5.*has changed since it was shown/s);
  expect(project.read('a.js')).toBe(edited);
});

test('a wide window is side by side, the mouse works, and the editor opens at the line', async () => {
  const files = { 'a.js': BEFORE, 'b.js': 'b\n', '~/vi': '#!/bin/sh\necho "opened at $1" >> "$2"\n' };
  const { project, tui, sees, click } = await reviewing([THREE_HUNKS, 'Done.'], {
    files,
    columns: 160,
    git: true,
    env: { EDITOR: '~/vi' },
  });
  chmodSync(project.path('~/vi'), 0o755);
  project.write('b.js', 'by hand \x1b]0;x\x07\n');
  tui.press('ctrl+t');
  await sees(/20 - const v20 = 20; +│ 21 \+ const v20 = 2000;/);
  expect(tui.screen()).not.toContain('b.js');
  click('branch');
  await sees(/branch against main.*by hand <U\+001B>/s);
  click('const v20 = 2000');
  await sees(/▌ 20 - /);
  click('e edit');
  await sees('opened at +21');
  click('b.js');
  await sees('x revert file');
  tui.type('x');
  await sees('Reverted b.js');
  expect(project.read('b.js')).toBe('b\n');
  tui.resize(70);
  await sees(/ 5 - const v5 = 5;\n/);
  tui.type('q');
  await tui.idle();
  expect(tui.lines().filter((line) => line === 'Done.')).toHaveLength(1);
});

test('it opens while the agent works, and a question waits behind it', async () => {
  const { reply, release } = gated(call('bash', { command: 'touch ../beside' }));
  const script = [call('write', { file_path: 'a.txt', content: 'one\ntwo\n' }), reply, 'Done.'];
  const { model, tui } = await start(script, { args: ['--permission-mode', 'acceptEdits'] });
  await tui.submit('go');
  await tui.waitFor(() => model.requests.length === 2);
  tui.type('/diff\r');
  await tui.waitFor(/a\.txt .*new.*2 \+ two/s, tui.screen);
  release();
  await tui.waitFor('a question waits', tui.screen);
  tui.type('1vjcBoth lines\r');
  await tui.waitFor('You, lines 1-2: Both lines');
  tui.type('s');
  await tui.waitFor('enter to choose');
  tui.press('1');
  await tui.waitFor('Done.');
  expect(lastAsked(model)).toContain('a.txt:1-2');
});

test("a review's findings that hold are comments in the screen", async () => {
  const finding = (line, problem) => ({ path: 'a.js', line, problem, failure: 'the total is read' });
  const verdicts = [true, false].map((holds, at) => ({ number: at + 1, holds, reason: 'read it' }));
  const script = [
    THREE_HUNKS,
    'Done.',
    call('submit_findings', { findings: [finding(21, 'Off by a hundred'), finding(5, 'Imagined')] }),
    call('submit_verdicts', { verdicts }),
    'Mending.',
  ];
  const { model, tui, sees } = await reviewing(script);
  await tui.submit('/review');
  await sees('enter to see 1 finding in the diff');
  tui.press('enter');
  await sees(/v20 = 2000;\n▌ +┃ Review: Off by a hundred\n.*Fails when: the total is read/);
  expect(tui.screen()).not.toContain('Imagined');
  tui.type('s');
  await tui.waitFor('Mending.');
  expect(lastAsked(model)).toContain('a.js:21\n```diff\n+const v20 = 2000;\n```\nOff by a hundred');
});

test("a job's board opens its change, and the job gets the revert and the comment", async () => {
  const project = await jobProject([THREE_HUNKS, 'Done.', 'Understood.'], { 'a.js': BEFORE });
  const id = await project.bg('go', ...BYPASS);
  await project.succeed('jobs', 'wait', id);
  const board = openTerminal(project, ['jobs'], { rows: 40 });
  const sees = (wanted) => board.waitFor(wanted, board.screen);
  await sees('✓ done');
  board.type('r');
  await sees('5 + const v5 = 500;');
  board.type('x');
  await sees(/\+2 -2.*Reverted the hunk/s);
  board.type('ncToo high\r');
  await sees('You: Too high');
  board.type('s');
  await board.waitFor(() => project.model.requests.length === 3);
  expect(lastAsked(project.model)).toMatch(/a\.js:20.*Too high/s);
  await project.succeed('jobs', 'wait', id);
  await sees('r review');
  await project.succeed('jobs', 'merge', id);
  expect(project.read('a.js')).toBe(BEFORE.replace('= 20;', '= 2000;').replace('= 35;', '= 3500;'));
});

test('at the end of a plan, Enter opens what it changed', async () => {
  const work = (_, { messages }) =>
    messages.some(({ role }) => role === 'assistant')
      ? 'Written.'
      : call('write', { file_path: 'b.txt', content: 'planned\n' });
  const { tui } = await start(planning({ plans: [[todo('a', { layer: 'content' })]], work }), {
    args: BYPASS,
    git: true,
    rows: 40,
  });
  await tui.submit('/plan write it');
  await tui.waitFor('enter to choose');
  tui.press('enter');
  await tui.waitFor('enter to review what the plan changed');
  await tui.idle();
  tui.press('enter');
  await tui.waitFor(/b\.txt .*new.*1 \+ planned/s, tui.screen);
});
