import { createRequire } from 'node:module';
import { call } from '../test/support/model/server.mjs';
import { makeScratch } from '../test/support/scratch.mjs';
import { succeed, timed } from './measure.mjs';

const { createAgent } = createRequire(import.meta.url)('../dist/chunks/sdk.cjs');

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function inProject(files, script, work) {
  const scratch = makeScratch(files);
  try {
    await scratch.serve(script, { keep: false });
    await work(scratch, (options) => createAgent({ cwd: scratch.root, env: scratch.env, ...options }));
  } finally {
    await scratch.cleanUp();
  }
}

const once = (calls) => (request) => (request.results.length ? 'Done.' : { calls });

async function request(agent) {
  const { outcome, text } = await agent.run('go').finally(agent.close);
  if (outcome !== 'done') throw new Error(text);
}

export default async function (report) {
  // The last part needs an approval that nobody gives, so each line is judged in full and none runs.
  const line = 'cd . && git log --oneline | grep -c fix; for f in a b; do cat "$f"; done; make build';
  for (const count of [100, 1000]) {
    const disallowedTools = times(count / 10, (index) => `Bash(tool${index} *),Read(private${index}/**)`);
    const script = once(times(count, (index) => call('bash', { command: `${line}${index}` })));
    await inProject({}, script, async (scratch, agent) => {
      const total = await timed(() => request(agent({ disallowedTools })), 1);
      report(`A five-part command judged and audited, under ${count / 5} rules`, total / count, 'ms');
      report(
        `tongs audit verify, ${2 * count} records`,
        await timed(() => succeed(scratch, ['audit', 'verify']), 2),
        'ms',
      );
    });
  }

  for (const count of [300, 3000]) {
    const skills = times(count, (index) => [
      `.claude/skills/s${index}/SKILL.md`,
      `---\ndescription: Skill ${index}\n---\n`,
    ]);
    await inProject(Object.fromEntries(skills), [], async (_, agent) => {
      const start = async (options) => {
        const started = agent({ attended: true, ...options });
        started.subscribe(
          ({ type, id }) => type === 'question' && started.send({ type: 'answer', id, answer: 'trust' }),
        );
        await started.ready.finally(started.close);
      };
      report(
        `Checking the trust of ${count} skills, over --trust`,
        (await timed(start)) - (await timed(() => start({ trust: true }))),
        'ms',
      );
    });
  }

  for (const count of [20, 200]) {
    const files = {
      '.env': times(count, (index) => `KEY_${index}=value-${index * 7919}-secret\n`).join(''),
      'log.txt': times(500, (index) => `${index} an ordinary line of a log, with value-7919-secret in it\n`).join(''),
    };
    await inProject(files, once(times(20, () => call('read', { file_path: 'log.txt' }))), async (_, agent) => {
      report(`A 30 KB read, masked for ${count} secrets`, (await timed(() => request(agent()), 2)) / 20, 'ms');
    });
  }
}
