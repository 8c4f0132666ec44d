import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { call } from '../test/support/model/server.mjs';
import { makeScratch } from '../test/support/scratch.mjs';
import { median, succeed } from './measure.mjs';

const ARGS = ['-p', 'go', '--permission-mode', 'bypassPermissions'];
const TURNS = 40;
/** The sandbox lists a folder afresh for as long as its last change is this recent. */
const SETTLE_MS = 2100;

/** The median time from a reply that calls `bash` to the next request. */
async function turnMs(scratch, executor) {
  const model = await scratch.serve(({ index }) =>
    index < TURNS ? call('bash', { command: `echo ran ${index}` }) : 'Done.',
  );
  await succeed(scratch, [...ARGS, '--executor', executor]);
  const { requests } = model;
  if (requests.at(-1).results.some(({ text }, i) => text !== `ran ${i}`)) throw new Error('A command failed.');
  return median(requests.slice(1).map(({ at }, i) => at - requests[i].finishedAt));
}

async function flood(scratch, bytes) {
  let peakMb;
  const end = () => {
    peakMb = Number(readFileSync(`/proc/${child.pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1]) / 1024;
    return 'Done.';
  };
  const model = await scratch.serve([call('bash', { command: `yes | head -c ${bytes}` }), end]);
  const child = scratch.start(ARGS);
  const { code, stderr } = await child.finished;
  if (code !== 0) throw new Error(stderr);
  return { peakMb, ms: model.requests[1].at - model.requests[0].finishedAt };
}

export default async (report) => {
  for (const [count, bytes] of [
    [300, 1e8],
    [3000, 1e9],
  ]) {
    const files = Array.from({ length: count }, (_, i) => [`src/part${Math.floor(i / 10)}/file${i}.txt`, 'text\n']);
    const home = { '~/.npm/entry': '', '~/.cache/entry': '', '~/.ssh/id_rsa': '' };
    const scratch = makeScratch(
      { ...Object.fromEntries(files), ...home, '.env': '', '.gitignore': '.env' },
      { git: true },
    );
    try {
      await sleep(SETTLE_MS);
      const local = await turnMs(scratch, 'local');
      report(`a turn with one command, ${count} files`, local, 'ms');
      report(`added by the sandbox, ${count} files`, (await turnMs(scratch, 'sandbox')) - local, 'ms', 10);
      const { ms, peakMb } = await flood(scratch, bytes);
      report(`${bytes / 1e6} MB of output, time`, ms, 'ms');
      report(`${bytes / 1e6} MB of output, peak memory`, peakMb, 'MB');
    } finally {
      await scratch.cleanUp();
    }
  }
};
