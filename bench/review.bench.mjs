// The review screen: from the key that opens it to its first diff, and each key there.
import { setTimeout as sleep } from 'node:timers/promises';
import { openTerminal } from '../test/support/terminal.mjs';
import { median, percentile } from './measure.mjs';
import { call, inScratch, untilWritten } from './scenes.mjs';

export const title = 'The review screen';

const SOURCE = (file) =>
  Array.from({ length: 100 }, (_, n) => `export const item${n} = lookup('file ${file}', ${n}); // kept\n`).join('');
const CHANGE = "perl -pi -e 's/lookup/findOne/ if /item(10|11|50|90) /' src/*.ts";
const KEYS = ['j', 'n', '\x1b[6~', '\x1b[C'];

async function measure(report, count) {
  const files = Object.fromEntries(Array.from({ length: count }, (_, n) => [`src/part${n}.ts`, SOURCE(n)]));
  await inScratch(files, async (scratch) => {
    await scratch.serve([call('bash', { command: CHANGE }), 'Done.']);
    const tui = openTerminal(scratch, ['--permission-mode', 'bypassPermissions', 'go'], { columns: 160, rows: 45 });
    await tui.waitFor('Done.');
    const [opens, totals] = [[], []];
    for (let run = 0; run < 6; run++) {
      if (run) tui.type('q');
      await tui.idle();
      await sleep(300);
      const shown = untilWritten(tui, 'findOne');
      const whole = untilWritten(tui, `+${count * 4}`);
      tui.press('ctrl+t');
      opens.push(await shown);
      totals.push(await whole);
    }
    report(`first opening, ${count} files`, opens[0], 'ms', 100);
    report(`later openings, ${count} files`, median(opens.slice(1)), 'ms', 100);
    report(`until all ${count} are counted`, median(totals), 'ms');

    const times = [];
    for (let key = 0; key < Math.min(200, count); key++) {
      await sleep(30);
      const painted = untilWritten(tui, '\x1b[?2026l');
      tui.type(KEYS[key % KEYS.length]);
      times.push(await painted);
    }
    report(`key, ${count} files, median`, median(times), 'ms');
    report(`key, ${count} files, 99th percentile`, percentile(times, 0.99), 'ms', 16);
  });
}

export default async (report) => {
  for (const count of [10, 500]) await measure(report, count);
};
