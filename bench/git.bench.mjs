import { median } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, playCalls } from './scenes.mjs';

export const title = 'Git in the sandbox';

const TURNS = 7;
/** Undo's look at every file goes on while the model answers. */
const REPLY_MS = 500;

async function turnMs(scratch, command, args = ['--permission-mode', 'auto']) {
  const calls = many(TURNS, (i) => call('bash', { command: `${command(i)} && echo ${i}` }));
  const { waits, results } = await playCalls(scratch, calls, { args, delayMs: REPLY_MS });
  if (results.some(({ text }, i) => text !== `${i}`)) throw new Error('A command failed.');
  return median(waits);
}

export default async function (report) {
  for (const count of [300, 20_000]) {
    const files = manyFiles(count, (i) => [`src/part${Math.floor(i / 50)}/file${i}.txt`, `${i}\n`]);
    const measure = async (scratch) => {
      for (let i = 0; i < 100; i++) scratch.git('branch', `topic-${i}`);
      const commit = (i) => `echo ${i} > made.txt && git add made.txt && git commit -qm ${i}`;
      report(
        `a turn in \`auto\` with \`git status\`, ${count} files`,
        await turnMs(scratch, () => 'git status -s'),
        'ms',
      );
      report('with `git add` and `git commit`', await turnMs(scratch, commit), 'ms');
      report('the same outside the sandbox', await turnMs(scratch, commit, BYPASS), 'ms');
    };
    await inScratch({ ...files, '.env': '', '.gitignore': '.env' }, measure, { git: true });
  }
}
