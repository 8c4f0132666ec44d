// What the file tools and checkpoints add to a turn, as the model sees it: from its reply's end to the next request.
import { call } from '../test/support/model/server.mjs';
import { makeScratch } from '../test/support/scratch.mjs';
import { median, succeed } from './measure.mjs';

const ROUNDS = 7;
const nameOf = (n) => `src/${n % 50}/${Math.floor(n / 1000)}/unit${n}.js`;

/** The median wait for each kind of call, and the wait for the very first. */
async function waits(scratch, kinds) {
  const calls = Object.values(kinds).flatMap((make) => Array.from({ length: ROUNDS }, (_, n) => make(n)));
  // A model takes a while to answer, and the snapshot after a command runs meanwhile.
  const model = await scratch.serve(({ index }) => ({
    ...(calls[index] ? { calls: [calls[index]] } : { text: 'Done.' }),
    delayMs: 250,
  }));
  await succeed(scratch, ['-p', 'go', '--permission-mode', 'bypassPermissions']);
  const failed = model.requests.at(-1).results.find(({ isError }) => isError);
  if (failed) throw new Error(failed.text);
  const gaps = calls.map((_, i) => model.requests[i + 1].at - model.requests[i].finishedAt);
  return Object.fromEntries(
    Object.keys(kinds).map((kind, i) => [
      kind,
      { usual: median(gaps.slice(i * ROUNDS + 1, (i + 1) * ROUNDS)), first: gaps[i * ROUNDS] },
    ]),
  );
}

export default async function (report) {
  for (const [count, target] of [
    [300, 10],
    [50_000, 150],
  ]) {
    const files = Array.from({ length: count }, (_, n) => [
      nameOf(n),
      `export const needle${n}_ = 1;\n`.padEnd(600, '// filler\n'),
    ]);
    const scratch = makeScratch(Object.fromEntries(files));
    try {
      const { read, grep, edit, looking, changing } = await waits(scratch, {
        read: (n) => call('read', { file_path: nameOf(n) }),
        grep: (n) => call('grep', { pattern: `needle${n}_` }),
        edit: (n) => call('edit', { file_path: nameOf(n), old_string: '= 1', new_string: '= 2' }),
        looking: (n) => call('bash', { command: `wc -l ${nameOf(n)}` }),
        changing: (n) => call('bash', { command: `rm ${nameOf(n)}` }),
      });
      const tree = `${count.toLocaleString('en')} files`;
      for (const [name, { usual }] of Object.entries({ read, grep, edit })) report(`${name}, ${tree}`, usual, 'ms');
      report(`Wait added to a mutating command, ${tree}`, changing.usual - looking.usual, 'ms', target);
      report(`The same for the project's first, ${tree}`, changing.first - looking.usual, 'ms');
      const start = performance.now();
      await succeed(scratch, ['undo']);
      report(`tongs undo, ${tree}`, performance.now() - start, 'ms');
      if (!scratch.exists(nameOf(0))) throw new Error('Undo did not bring the file back.');
    } finally {
      await scratch.cleanUp();
    }
  }
}
