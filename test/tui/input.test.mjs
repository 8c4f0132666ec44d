import { chmodSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call, KEY } from '../support/project.mjs';
import { openTerminal } from '../support/terminal.mjs';
import { gated, lastAsked, start } from './start.mjs';

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

test('pastes stay unsent, a large one is a chip, and the real cursor follows wide text', async () => {
  const { model, tui } = await start(['Got it.']);
  for (const pieces of [['\x1b[200~one\rtw', 'o\rthree\x1b[2', '01~'], ['one\rtwo\rthree']]) {
    for (const piece of pieces) tui.type(piece);
    await tui.waitFor('> one\n  two\n  three\n─');
    tui.press('ctrl+c');
    await tui.waitFor('\n>\n');
  }
  tui.type('東京x');
  tui.press('left');
  await tui.waitFor(() => tui.cursor().x === '> '.length + 4);
  expect(model.requests).toEqual([]);

  tui.paste('0123456789abcdefghi\r'.repeat(50_000));
  await tui.waitFor('> 東京[Paste #1: 50000 lines]x');
  tui.press('ctrl+c');
  tui.paste('row\r'.repeat(30));
  await tui.waitFor('30 lines]');
  tui.press('enter');
  await tui.waitFor('Got it.');
  expect(lastAsked(model)).toContain('row\n'.repeat(29));
});

test('emoji that the terminal draws wider than expected leave no copies of the draft', async () => {
  const { tui } = await start([], { columns: 40 });
  tui.paste(`start ${'👨‍👩‍👧‍👦'.repeat(18)}`);
  await tui.waitFor('> start');
  tui.press('ctrl+c', 'done');
  await tui.waitFor('> done');
  expect(tui.text()).toMatch(/^tongs .*\n\n─+\n> done\n─+\n.*$/);
});

test('history is kept across runs, privately and without secrets, and can be searched', async () => {
  const { project, tui } = await start(['First.', 'Second.']);
  await tui.submit(`my key is ${KEY}`);
  await tui.waitFor('First.');
  await tui.submit('another one');
  await tui.waitFor('Second.');
  expect(project.read('~/.tongs/history.jsonl')).not.toContain(KEY);
  expect(statSync(project.path('~/.tongs/history.jsonl')).mode & 0o777).toBe(0o600);

  const later = openTerminal(project);
  await later.idle();
  later.press('up');
  await later.waitFor('> another one');
  later.press('ctrl+r', 'KEY');
  await later.waitFor('> my key is');
});

test('the menus complete commands and files, and ! runs a command', async () => {
  const files = { 'src/parser.js': 'the parser body', 'secret/parked.js': '', '.gitignore': 'secret\n' };
  const { model, tui } = await start(['Seen.'], { files, git: true });
  await tui.submit('!echo from-$((6*7))');
  await tui.waitFor('    from-42');
  tui.type('/mod');
  await tui.waitFor('› /model');
  tui.press('ctrl+c', 'see @par');
  await tui.waitFor('› src/parser.js');
  expect(tui.screen()).not.toContain('parked');
  tui.press('tab', 'enter');
  await tui.waitFor('Seen.');
  expect(model.requests[0].text).toMatch(/from-42.*the parser body/s);
  await tui.submit('/help');
  await tui.waitFor(/\/commit.*\/help.*ctrl\+o/s);
  tui.press('shift+tab');
  await tui.waitFor(/^acceptEdits/m);
});

test('while busy, Enter steers, Alt+Enter queues and Alt+Up takes both back', async () => {
  const first = gated(call('glob', { pattern: '*' }));
  const { model, tui } = await start([first.reply, 'Task done.', 'Later done.']);
  await tui.submit('go');
  await tui.waitFor(() => model.requests.length === 1);
  await tui.submit('oops');
  await tui.waitFor('queued: oops (alt+↑ to edit)');
  tui.press('alt+up');
  await tui.waitFor('> oops');
  tui.press('ctrl+u', 'afterwards', 'alt+enter', 'right now', 'enter');
  await tui.waitFor(/queued: right now\n.*queued: afterwards/);
  first.release();
  await tui.waitFor('Later done.');
  expect(model.requests[1].text).toContain('right now');
  expect(model.requests[1].text).not.toContain('afterwards');
  expect(lastAsked(model)).toContain('afterwards');
});

test('while a summary is written, keys echo, a message waits, and Esc gives it back', async () => {
  const { model, tui } = await start(['Hello there.', gated('never').reply, 'Delivered.']);
  await tui.submit('hi');
  await tui.waitFor('Hello there.');
  await tui.idle();
  await tui.submit('/compact');
  await tui.waitFor(() => model.requests.length === 2);
  await tui.submit('meanwhile');
  await tui.waitFor('queued: meanwhile');
  tui.press('escape');
  await tui.waitFor(/Stopped\..*> meanwhile/s);
  tui.press('enter');
  await tui.waitFor('Delivered.');
  expect(model.requests[2].text.match(/meanwhile/g)).toHaveLength(1);
});

test.runIf(process.platform === 'linux')(
  'the editor writes the draft, and the clipboard gives an image and takes a reply',
  async () => {
    const files = {
      '~/bin/wl-paste': `#!/bin/sh\necho ${PNG} | /usr/bin/base64 -d`,
      '~/edit.sh': 'echo " edited" >> "$1"',
    };
    const { project, model } = await start(['A **dot**.'], { files });
    chmodSync(project.path('~/bin/wl-paste'), 0o755);
    const tui = openTerminal(project, [], {
      env: { PATH: `${project.path('~/bin')}:${project.env.PATH}`, EDITOR: 'sh ~/edit.sh' },
    });
    await tui.idle();
    tui.press('draft', 'ctrl+g');
    await tui.waitFor('> draft edited');
    tui.press('ctrl+v');
    await tui.waitFor('[Image #1]');
    tui.press('enter');
    await tui.waitFor('A dot.');
    expect(JSON.stringify(model.requests[0].body)).toContain(PNG);
    await tui.submit('/copy');
    await tui.waitFor(`\x1b]52;c;${btoa('A **dot**.')}`, () => tui.raw);
  },
);
