import { percentile } from './measure.mjs';
import { inScratch, manyFiles, startAgent } from './scenes.mjs';

export const title = '`@` completion';

function complete(agent, query) {
  return new Promise((resolve, reject) => {
    const start = performance.now();
    const stop = agent.subscribe((event) => {
      if (event.type !== 'completions') return;
      stop();
      if (event.choices.length) resolve(performance.now() - start);
      else reject(new Error(`Nothing completes "${query}".`));
    });
    agent.send({ type: 'get_completions', query });
  });
}

export default async function (report) {
  for (const count of [10_000, 100_000]) {
    const files = manyFiles(count, (i) => [`packages/part${i % 97}/src/area${i % 13}/widget-${i}.ts`, '']);
    await inScratch(files, async (scratch) => {
      await scratch.serve([]);
      const agent = startAgent(scratch);
      await agent.ready;
      report(`the first \`@\`, ${count} files`, await complete(agent, ''), 'ms');
      const times = [];
      for (const query of ['widget-4321', 'p12srcwid77']) {
        for (let typed = 1; typed <= query.length; typed++) times.push(await complete(agent, query.slice(0, typed)));
      }
      report('a key after it, 90th percentile', percentile(times, 0.9), 'ms', 16);
    });
  }
}
