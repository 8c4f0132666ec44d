// What a person at the terminal waits for: the first frame, and each key's echo. And the memory of a long session.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { openTerminal } from '../test/support/terminal.mjs';
import { median, percentile } from './measure.mjs';
import { call, inScratch, succeed, untilWritten } from './scenes.mjs';

export const title = 'The terminal';

const KEYS = 300;
const TURNS = 2000;
const SIZE = { columns: 120, rows: 40 };
const CALLS_PER_REPLY = 49;
const SECTION = '## Section\n\nThe **parser** calls `step()` once.\n\n```js\nconst part = lookup(token, 1);\n```\n\n';

async function reportEchoes(report, label, tui) {
  const times = [];
  for (let key = 0; key < KEYS; key++) {
    // Neighbouring keys differ, so that a repaint of the last one is not taken for the echo.
    const letter = 'αβγδεζηθικ'[key % 10];
    const echoed = untilWritten(tui, letter);
    tui.type(key % 5 ? letter : `\x15${letter}`);
    times.push(await echoed);
    await sleep(10);
  }
  report(`key echo, ${label}, median`, median(times), 'ms');
  report(`key echo, ${label}, 99th percentile`, percentile(times, 0.99), 'ms', 16);
}

const megabytesOf = ({ child }) =>
  execFileSync('ps', ['-o', 'rss=', '-p', `${child.pid}`], { encoding: 'utf8' }) / 1024;

async function quit(tui) {
  tui.child.kill('SIGTERM');
  await tui.exited;
}

/** The whole process, after a tenth of the turns and after all of them. */
async function reportMemory(report, scratch) {
  scratch.write('large.txt', `${'word '.repeat(20)}\n`.repeat(1000));
  let turn = 0;
  const reply = ({ messages }) => {
    if (/summar/i.test(messages.at(-1).text)) return 'A summary.';
    tui.raw = '';
    if (++turn === TURNS / 10 || turn === TURNS) {
      report(`memory after ${turn} results of 100 kB`, megabytesOf(tui), 'MB');
    }
    return turn < TURNS ? call('bash', { command: `cat large.txt; echo ${turn}` }) : 'Done.';
  };
  await scratch.serve(reply, { keep: false });
  const tui = openTerminal(
    scratch,
    ['--context-window', '60000', '--permission-mode', 'bypassPermissions', 'go'],
    SIZE,
  );
  while (turn < TURNS) {
    const seen = turn;
    await tui.waitFor(() => turn > seen);
  }
  await quit(tui);
}

export default (report) =>
  inScratch({ 'a.txt': 'a\n' }, async (scratch) => {
    await scratch.serve(() => ({ text: SECTION.repeat(3000), chunk: 60, chunkMs: 5 }), { keep: false });
    const starts = [];
    for (let run = 0; run < 6; run++) {
      const tui = openTerminal(scratch, [], SIZE);
      starts.push(await untilWritten(tui, '> '));
      await tui.idle();
      await quit(tui);
    }
    report('first frame', median(starts.slice(1)), 'ms', 48);

    const tui = openTerminal(scratch, [], SIZE);
    await tui.idle();
    await reportEchoes(report, 'empty conversation', tui);
    report('memory after that typing', megabytesOf(tui), 'MB');
    tui.press('enter');
    await tui.waitFor('Section');
    await reportEchoes(report, 'while a reply streams', tui);
    await quit(tui);

    for (const messages of [500, 5000]) {
      const replies = messages / (CALLS_PER_REPLY + 1);
      const reads = (turn) =>
        Array.from({ length: CALLS_PER_REPLY }, (_, n) =>
          call('read', { file_path: 'a.txt', limit: 1 + turn * 50 + n }),
        );
      await scratch.serve(({ index }) => (index < replies ? { calls: reads(index), usage: { input: 100 } } : 'Done.'), {
        keep: false,
      });
      await succeed(scratch, ['-p', 'go', '--context-window', '10000000']);
      const resumed = openTerminal(scratch, ['-c'], SIZE);
      await resumed.waitFor('Done.');
      await reportEchoes(report, `${messages} messages`, resumed);
      await quit(resumed);
    }
    await reportMemory(report, scratch);
  });
