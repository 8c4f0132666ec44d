import { elapsed, median, sampled, timed } from './measure.mjs';
import { call, inScratch, startAgent, succeed, untilRequest } from './scenes.mjs';

export const title = 'Conversations';

const FILES = { 'data.txt': 'a line of plain words in a file\n'.repeat(30) };
const read = call('read', { file_path: 'data.txt' });
const isSummary = (request) => request.messages.at(-1).text.includes('Write the summary now');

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
    await inScratch(FILES, async (scratch) => {
      const waits = [];
      let since;
      const step = (i) => ({ calls: Array(window / 30_000).fill(call('read', { ...read.input, limit: 2000 + i })) });
      await scratch.serve(
        (request) => (isSummary(request) ? 'Summary.' : waits.length < 3 ? step(request.index) : 'Done.'),
        {
          keep: false,
        },
      );
      const running = startAgent(scratch, { contextWindow: window });
      running.subscribe(({ type, id, text }) => {
        if (type === 'progress' && id === 'compaction')
          since = text ? performance.now() : void waits.push(performance.now() - since);
      });
      await running.run('go');
      report(`wait for compaction at 92% of ${window} tokens`, median(waits), 'ms', 100);
    });
  }

  await inScratch(FILES, async (scratch) => {
    const replies = {
      stream: { text: 'Slow', stallAfter: 3 },
      command: call('bash', { command: "trap '' TERM; echo up; sleep 60" }),
    };
    for (const [name, reply] of Object.entries(replies)) {
      await scratch.serve(() => reply);
      const running = startAgent(scratch, { permissionMode: 'bypassPermissions' });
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
    await inScratch(FILES, async (scratch) => {
      const long = startAgent(scratch, filling(98));
      for (let n = 0; n < size / 100; n++) await long.run(`request ${n}`);
      await long.close();
      const model = await scratch.serve(() => ({ text: 'Done.', usage: { input: 10 } }));
      const args = ['-c', '-p', 'more', '--model', 'anthropic/any', '--context-window', '100000000'];
      report(
        `resume ${size} messages, to the first request`,
        await sampled(() => untilRequest(scratch, model, args)),
        'ms',
      );

      const short = startAgent(scratch, filling(1));
      for (let n = 0; n < size / 10; n++) for (const text of ['/clear', `question ${n}`]) await short.run(text);
      const search = () => succeed(scratch, ['sessions', 'plain words']);
      report(`first search of those and ${size / 10} conversations`, await elapsed(search), 'ms');
      report('a later search', await timed(search), 'ms');
    });
  }
}
