// The wait from a reply's end to the next request, which is all that tongs adds to a model's own time.
import { median } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, playCalls, succeed } from './scenes.mjs';

export const title = 'Turns';

const FILES = 400;
const path = (n) => `lib/group${n % 16}/module${n % FILES}.py`;
const source = (n) =>
  `LIMIT_${n} = 0\n${many(20, (i) => `\ndef step_${i}(value):\n    return value + ${i}\n`).join('')}`;

const TOOLS = {
  read: (n) => call('read', { file_path: path(n) }),
  grep: (n) => call('grep', { pattern: `LIMIT_${n % FILES} ` }),
  edit: (n) => call('edit', { file_path: path(n), old_string: 'LIMIT_', new_string: `# ${n}\nLIMIT_` }),
  'a command': (n) => call('bash', { command: `head -n 3 ${path(n)}` }),
};

async function turns(report, scratch, count) {
  const makers = Object.values(TOOLS);
  const calls = many(count, (i) => makers[i % makers.length](Math.floor(i / makers.length)));
  const { waits } = await playCalls(scratch, calls, { args: BYPASS });
  for (const [kind, name] of Object.keys(TOOLS).entries()) {
    const last = waits.filter((_, i) => i % makers.length === kind).slice(-15);
    report(`${name}, at turn ${count}`, median(last), 'ms');
  }
}

async function slowReplies(scratch) {
  const reply = (n) => ({
    calls: [TOOLS.grep(n), TOOLS.read(n), TOOLS.grep(n + 9), TOOLS.read(n + 9)],
    chunk: 20,
    chunkMs: 20,
  });
  const { requests } = await scratch.serve([...many(9, reply), 'Done.']);
  await succeed(scratch, ['-p', 'go']);
  return median(requests.slice(1).map(({ at }, i) => at - requests[i].finishedAt));
}

export default (report) =>
  inScratch(
    manyFiles(FILES, (n) => [path(n), source(n)]),
    async (scratch) => {
      for (const count of [100, 1000]) await turns(report, scratch, count);
      report('two searches and two reads in a slow reply', await slowReplies(scratch), 'ms');
    },
    { git: true },
  );
