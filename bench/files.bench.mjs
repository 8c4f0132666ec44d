// A tool's time is what the model sees: from the end of its reply to the next request.
import { elapsed, median } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, playCalls, succeed } from './scenes.mjs';

export const title = 'File tools and undo';

const ROUNDS = 4;
/** A model takes a while to answer, and the snapshot after a command runs meanwhile. */
const THINKING_MS = 300;
const nameOf = (n) => `src/${n % 50}/${Math.floor(n / 1000)}/unit${n}.js`;
const units = (from, to) =>
  manyFiles(to - from, (i) => [nameOf(from + i), `export const needle${from + i}_ = 1;\n`.padEnd(600, '// filler\n')]);

/** The waits for each kind of call. */
async function waitsOf(scratch, kinds, delayMs) {
  const calls = Object.values(kinds).flatMap((make) => many(ROUNDS, make));
  const { waits } = await playCalls(scratch, calls, { args: BYPASS, delayMs });
  return Object.fromEntries(Object.keys(kinds).map((kind) => [kind, waits.splice(0, ROUNDS)]));
}

const usual = (waits) => median(waits.slice(1));

async function reportTools(report, scratch, size, kinds) {
  for (const [name, waits] of Object.entries(await waitsOf(scratch, kinds)))
    report(`${name}, ${size}`, usual(waits), 'ms');
}

const inTree = (report, scratch, count) =>
  reportTools(report, scratch, `${count} files`, {
    read: (n) => call('read', { file_path: nameOf(n) }),
    edit: (n) => call('edit', { file_path: nameOf(n), old_string: '= 1', new_string: '= 1 + 1' }),
    grep: (n) => call('grep', { pattern: `needle${n}_` }),
    glob: (n) => call('glob', { pattern: `**/unit${n}.js` }),
  });

async function checkpoints(report, scratch, count, target) {
  const kinds = {
    looking: (n) => call('bash', { command: `wc -l ${nameOf(n)}` }),
    changing: (n) => call('bash', { command: `rm ${nameOf(n)}` }),
  };
  const { looking, changing } = await waitsOf(scratch, kinds, THINKING_MS);
  report(`wait added to a mutating command, ${count} files`, usual(changing) - usual(looking), 'ms', target);
  report("the same for the project's first", changing[0] - usual(looking), 'ms');
  for (const command of ['diff', 'undo', 'redo']) {
    report(`\`tongs ${command}\`, ${count} files`, await elapsed(() => succeed(scratch, [command])), 'ms');
    if (scratch.exists(nameOf(0)) !== (command === 'undo')) throw new Error(`${command} left the wrong files.`);
  }
}

async function largeUndo(report, scratch) {
  await playCalls(scratch, [call('bash', { command: 'mv src lib; sed -i s/needle/pin/ lib/*/*/*' })], { args: BYPASS });
  for (const command of ['undo', 'redo']) {
    report(
      `\`tongs ${command}\` of 1500 moved and edited files`,
      await elapsed(() => succeed(scratch, [command])),
      'ms',
    );
    if (scratch.exists(nameOf(0)) !== (command === 'undo')) throw new Error(`${command} left the wrong files.`);
  }
}

function inLargeFile(report, megabytes) {
  const lines = megabytes * 10_000;
  const text = many(lines, (n) => `${`entry ${n}: `.padEnd(99, 'some words ')}\n`).join('');
  const late = (n) => lines - 100 + n;
  const edit = (n) => call('edit', { file_path: 'a.log', old_string: `entry ${late(n)}:`, new_string: 'changed:' });
  return inScratch({ 'a.log': text }, (scratch) =>
    reportTools(report, scratch, `a file of ${megabytes} MB`, {
      'read the start': (n) => call('read', { file_path: 'a.log', limit: 50 + n }),
      'read the end': (n) => call('read', { file_path: 'a.log', offset: late(n) }),
      grep: (n) => call('grep', { pattern: `entry ${late(n)}:` }),
      // A file of over 64 MB is refused.
      ...(megabytes <= 64 && { edit }),
    }),
  );
}

export default async function (report) {
  await inScratch(units(0, 300), (scratch) => checkpoints(report, scratch, 300, 10));
  await inScratch(units(0, 1500), (scratch) => largeUndo(report, scratch));
  await inScratch(units(0, 10_000), async (scratch) => {
    // One tree grows, because making the files takes longer than all that is timed.
    const grow = (from, to) => {
      for (const [path, text] of Object.entries(units(from, to))) scratch.write(path, text);
    };
    await inTree(report, scratch, 10_000);
    grow(10_000, 50_000);
    await checkpoints(report, scratch, 50_000, 150);
    grow(0, ROUNDS);
    grow(50_000, 100_000);
    await inTree(report, scratch, 100_000);
  });
  for (const megabytes of [6, 60, 100]) await inLargeFile(report, megabytes);
}
