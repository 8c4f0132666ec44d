import { createRequire } from 'node:module';
import { call } from '../test/support/model/server.mjs';
import { makeScratch } from '../test/support/scratch.mjs';
import { median, succeed, timed } from './measure.mjs';

const { createAgent } = createRequire(import.meta.url)('../dist/chunks/sdk.cjs');
const FILES = { 'data.txt': 'a line of plain words in a file\n'.repeat(30) };
const read = call('read', { file_path: 'data.txt' });
const isSummary = (request) => request.messages.at(-1).text.includes('Write the summary now');

async function inScratch(work) {
  const scratch = makeScratch(FILES);
  const agents = [];
  const agent = (options) => agents[agents.push(createAgent({ cwd: scratch.root, env: scratch.env, ...options })) - 1];
  try {
    await work(scratch, agent);
  } finally {
    for (const open of agents) await open.close();
    await scratch.cleanUp();
  }
}

/** Answers in process, so that a long history is quick to make. */
function filling(calls) {
  const usage = { input: 10, output: 10, cacheRead: 0, cacheWrite: 0 };
  const complete = async ({ model, messages }) => {
    const reads = Array.from({ length: messages.at(-1).role === 'tool' ? 0 : calls }, () => ({
      type: 'tool_call',
      id: crypto.randomUUID(),
      ...read,
    }));
    const content = reads.length ? reads : [{ type: 'text', text: 'Done.' }];
    return { role: 'assistant', content, model: model.name, stopReason: 'end', usage };
  };
  return { providers: { filler: { complete } }, model: 'filler/any', contextWindow: 100_000_000 };
}

export default async function (report) {
  for (const window of [30_000, 300_000]) {
    await inScratch(async (scratch, agent) => {
      const waits = [];
      let since;
      const step = { calls: Array(window / 30_000).fill(read) };
      await scratch.serve((request) => (isSummary(request) ? 'Summary.' : waits.length < 3 ? step : 'Done.'), {
        keep: false,
      });
      const running = agent({ contextWindow: window });
      running.subscribe(({ type, id, text }) => {
        if (type === 'progress' && id === 'compaction')
          since = text ? performance.now() : void waits.push(performance.now() - since);
      });
      await running.run('go');
      report(`wait at 92% of ${window} tokens`, median(waits), 'ms', 100);
    });
  }

  await inScratch(async (scratch, agent) => {
    const replies = {
      stream: { text: 'Slow', stallAfter: 3 },
      command: call('bash', { command: "trap '' TERM; echo up; sleep 60" }),
    };
    for (const [name, reply] of Object.entries(replies)) {
      await scratch.serve(() => reply);
      const running = agent({ permissionMode: 'bypassPermissions' });
      let stoppedAt;
      running.subscribe(({ type }) => {
        if (type !== 'delta' && type !== 'tool_output') return;
        stoppedAt = performance.now();
        running.send({ type: 'stop' });
      });
      await running.run('go');
      report(`stop during a ${name}`, performance.now() - stoppedAt, 'ms', 100);
    }
  });

  for (const size of [1000, 10_000]) {
    await inScratch(async (scratch, agent) => {
      const long = agent(filling(98));
      for (let n = 0; n < size / 100; n++) await long.run(`request ${n}`);
      await long.close();
      const model = await scratch.serve(() => ({ text: 'Done.', usage: { input: 10 } }));
      const times = [];
      await timed(async () => {
        const start = performance.now();
        await succeed(scratch, ['-c', '-p', 'more', '--model', 'anthropic/any', '--context-window', '100000000']);
        times.push(model.requests.pop().at - start);
      }, 3);
      report(`resume ${size} messages, to the first request`, median(times.slice(1)), 'ms');

      const short = agent(filling(1));
      for (let n = 0; n < size / 10; n++) for (const text of ['/clear', `question ${n}`]) await short.run(text);
      const search = () => succeed(scratch, ['sessions', 'plain words']);
      const start = performance.now();
      await search();
      report(`first search of those and ${size / 10} conversations`, performance.now() - start, 'ms');
      report(`later search of the same`, await timed(search, 3), 'ms');
    });
  }
}
