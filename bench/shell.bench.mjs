import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, playCalls, startAgent } from './scenes.mjs';

export const title = 'Commands and the sandbox';

const TURNS = 30;
const SLOW_TURNS = 8;
/** The sandbox lists a folder afresh for as long as its last change is this recent. */
const SETTLE_MS = 2100;

/** Each command has to print its number. */
async function turnMs(scratch, command, args) {
  const calls = many(TURNS, (i) => call('bash', { command: command(i) }));
  const { waits, results } = await playCalls(scratch, calls, { args });
  if (results.some(({ text }, i) => text !== `${i}`)) throw new Error('A command failed.');
  return median(waits);
}

async function flood(scratch, bytes) {
  let peakMb;
  const end = () => {
    peakMb = Number(readFileSync(`/proc/${child.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1]) / 1024;
    return 'Done.';
  };
  const model = await scratch.serve([call('bash', { command: `yes | head -c ${bytes}` }), end]);
  const child = scratch.start(['-p', 'go', ...BYPASS]);
  const { code, stderr } = await child.finished;
  if (code !== 0) throw new Error(stderr);
  return { peakMb, ms: model.requests[1].at - model.requests[0].finishedAt };
}

async function commands(report, scratch, count) {
  await sleep(SETTLE_MS);
  const echo = (executor) => turnMs(scratch, (i) => `echo ${i}`, [...BYPASS, '--executor', executor]);
  const local = await echo('local');
  report(`a turn with one command, ${count} files`, local, 'ms');
  report('added by the sandbox', (await echo('sandbox')) - local, 'ms', 10);
  const writing = (i) => `sh -c 'echo ${i} | tee made${i}.txt'`;
  const inAuto = await turnMs(scratch, writing, ['--permission-mode', 'auto']);
  report('a turn in `auto` with a sandboxed, mutating command', inAuto, 'ms');
}

/** With a person there, who is shown what each command changed. The sandbox opens while the model answers. */
async function attended(report, scratch, name) {
  const calls = many(SLOW_TURNS, (i) => call('bash', { command: `echo ${i} >> src/part${i}/file${10 * i}.txt` }));
  const { requests } = await scratch.serve([...calls.map((each) => ({ delayMs: 500, calls: [each] })), 'Done.']);
  await startAgent(scratch, { permissionMode: 'auto', attended: true }).run('go');
  if (scratch.read('src/part1/file10.txt') !== 'text\n1\n') throw new Error('A command failed.');
  const [first, ...others] = calls.map((_, i) => requests[i + 1].at - requests[i].finishedAt);
  report(`the first command in \`auto\`, attended, ${name}`, first, 'ms');
  report('each later one', median(others), 'ms');
}

const sources = (count) => manyFiles(count, (i) => [`src/part${Math.floor(i / 10)}/file${i}.txt`, 'text\n']);

export default async function (report) {
  const secrets = { '~/.npm/entry': '', '~/.cache/entry': '', '~/.ssh/id_rsa': '', '.env': '', '.gitignore': '.env' };
  for (const count of [300, 3000]) {
    await inScratch({ ...sources(count), ...secrets }, (scratch) => commands(report, scratch, count), { git: true });
  }
  const caches = { '~/.npm/_cacache/entry': '', '~/.cache/pip/entry': '', '~/.cargo/registry/entry': '' };
  for (const count of [2000, 20_000]) {
    const files = { ...sources(count), ...caches };
    await inScratch(files, (scratch) => attended(report, scratch, `${count} files`), { git: true });
  }
  for (const megabytes of [100, 1000]) {
    const { ms, peakMb } = await inScratch({}, (scratch) => flood(scratch, megabytes * 1e6));
    report(`a command that prints ${megabytes} MB`, ms, 'ms');
    report('its peak memory', peakMb, 'MB');
  }
}
