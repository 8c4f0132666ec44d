// Layouts, agents and instructions through `tongs prompt`, and `@` completions through the SDK.
import { createRequire } from 'node:module';
import { makeScratch } from '../test/support/scratch.mjs';
import { percentile, succeed, timed } from './measure.mjs';

const { createAgent } = createRequire(import.meta.url)('../dist/chunks/sdk.cjs');

function definitions(count) {
  const files = { 'AGENTS.md': '' };
  for (let i = 0; i < count; i++) {
    files[`.tongs/agents/a${i}.md`] = `---\ndescription: Agent ${i}\nlayout: l${i}\n---\n${'Be careful. '.repeat(200)}`;
    files[`.tongs/layouts/l${i}.yaml`] = 'template: |\n  {{> role}}\n  {{> project}}\nmessage: "{{> query}}"\n';
    files[`docs/rule${i}.md`] = `Rule ${i}. `.repeat(100);
    files['AGENTS.md'] += `@docs/rule${i}.md\n`;
  }
  return files;
}

async function previews(report) {
  for (const count of [0, 10, 100]) {
    const scratch = makeScratch(definitions(count));
    const args = ['prompt', '--trust', ...(count ? ['--agent', 'a0'] : []), 'hello'];
    report(
      `tongs prompt, ${count} each of agents, layouts and imports`,
      await timed(() => succeed(scratch, args)),
      'ms',
    );
    await scratch.cleanUp();
  }
}

async function completions(report, count) {
  const scratch = makeScratch();
  for (let i = 0; i < count; i++) scratch.write(`packages/part${i % 97}/src/area${i % 13}/widget-${i}.ts`, '');
  await scratch.serve([]);
  const agent = createAgent({ cwd: scratch.root, env: scratch.env });
  await agent.ready;
  const complete = (query) =>
    new Promise((resolve, reject) => {
      const start = performance.now();
      const stop = agent.subscribe((event) => {
        if (event.type !== 'completions') return;
        stop();
        if (event.choices.length) resolve(performance.now() - start);
        else reject(new Error(`Nothing completes "${query}".`));
      });
      agent.send({ type: 'get_completions', query });
    });
  report(`first @ in ${count} files`, await complete(''), 'ms');
  const times = [];
  for (const query of ['widget-4321', 'p12srcwid77']) {
    for (let typed = 1; typed <= query.length; typed++) times.push(await complete(query.slice(0, typed)));
  }
  report(`a key after @ in ${count} files, 90th percentile`, percentile(times, 0.9), 'ms', 16);
  await agent.close();
  await scratch.cleanUp();
}

export default async function (report) {
  await previews(report);
  for (const count of [10_000, 100_000]) await completions(report, count);
}
