import { readFileSync } from 'node:fs';
import { loadMasker } from './masking/load.mjs';
import { plant } from './masking/planted.mjs';
import { timed } from './measure.mjs';
import { call, inScratch, many, manyFiles, startAgent } from './scenes.mjs';

export const title = 'Permissions, trust and secrets';

/** The last part needs an approval that nobody gives, so each line is judged in full and none runs. */
const LINE = 'cd . && git log --oneline | grep -c fix; for f in a b; do cat "$f"; done; make build';

/** The time for each of the calls of one reply. */
function perCall(files, calls, options) {
  return inScratch(files, async (scratch) => {
    await scratch.serve(({ results }) => (results.length ? 'Done.' : { calls }), { keep: false });
    const request = async () => {
      const agent = startAgent(scratch, options);
      const { outcome, text } = await agent.run('go').finally(agent.close);
      if (outcome !== 'done') throw new Error(text);
    };
    return (await timed(request)) / calls.length;
  });
}

const commands = (count, line) => many(count, (index) => call('bash', { command: `${line}${index}` }));

async function trustCheck(scratch) {
  await scratch.serve([]);
  const start = async (options) => {
    const agent = startAgent(scratch, { attended: true, ...options });
    agent.subscribe(({ type, id }) => type === 'question' && agent.send({ type: 'answer', id, answer: 'trust' }));
    await agent.ready.finally(agent.close);
  };
  return (await timed(start)) - (await timed(() => start({ trust: true })));
}

export default async function (report) {
  for (const count of [20, 200]) {
    const disallowedTools = many(count / 2, (index) => `Bash(tool${index} *),Read(private${index}/**)`);
    const time = await perCall({}, commands(100, LINE), { disallowedTools });
    report(`a line of 5 commands judged and audited, under ${count} rules`, time, 'ms');
  }
  for (const count of [100, 1000]) {
    const script = `${many(count, (index) => `grep -c word file${index}.txt`).join(' && ')}; make build`;
    report(`a line of ${count} commands judged and audited`, await perCall({}, commands(5, script)), 'ms');
  }
  for (const count of [300, 3000]) {
    const skills = manyFiles(count, (i) => [`.claude/skills/s${i}/SKILL.md`, `---\ndescription: Skill ${i}\n---\n`]);
    report(`start-up added by checking the trust of ${count} skills`, await inScratch(skills, trustCheck), 'ms');
  }
  for (const count of [20, 200]) {
    const files = {
      '.env': many(count, (index) => `KEY_${index}=value-${index * 7919}-secret\n`).join(''),
      'log.txt': many(500, (index) => `${index} an ordinary line of a log, with value-7919-secret in it\n`).join(''),
    };
    const reads = many(20, (i) => call('read', { file_path: 'log.txt', limit: 2000 + i }));
    report(`a read of 30 kB, masked for ${count} secrets`, await perCall(files, reads), 'ms');
  }
  // Tokens and keys are its subject, so it makes the masker look closely at many lines.
  const source = readFileSync(new URL('../node_modules/@types/node/crypto.d.ts', import.meta.url), 'utf8');
  const page = source.slice(20_000, 50_000);
  const reads = many(20, (i) => call('read', { file_path: 'a.ts', limit: 2000 + i }));
  report('a read of 30 kB of source about keys', await perCall({ 'a.ts': page }, reads), 'ms');
  const masker = new (await loadMasker())();
  for (const { text } of plant('bench')) masker.mask(text, 'learn');
  report('masking it, with 200 secrets known', await timed(() => masker.mask(page, 'learn')), 'ms', 2);
}
