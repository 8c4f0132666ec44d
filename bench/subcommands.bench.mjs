// `map`, `plan`, `undo`, `redo`, `diff` and `acp` are timed with their features.
import { timed } from './measure.mjs';
import { call, inScratch, many, manyFiles, startAgent, succeed } from './scenes.mjs';

export const title = 'Subcommands, start to exit';

const FIXED = ['--version', '--help', 'schema', 'completion bash', 'models', 'mcp list', 'demo'];
/** Each subcommand, with what it has to go through. */
const GROWING = {
  agents: 'agents',
  layouts: 'layouts',
  skills: 'skills',
  plugins: 'plugins',
  'prompt --agent a0 hello': 'each of agents, layouts, skills, plugins and imports',
  doctor: 'each of the same',
  'export --format atif': 'conversations, the last of 10 calls',
  sessions: 'conversations',
  'usage --by conversation': 'conversations',
  audit: 'conversations of 10 calls',
  'audit verify': 'conversations of 10 calls',
};

const described = (text, more = '') => `---\ndescription: ${text}\n${more}---\n${'Be careful. '.repeat(200)}`;

const setUp = (count) => ({
  ...manyFiles(count, (i) => [`~/.tongs/agents/a${i}.md`, described(`Agent ${i}`, `layout: l${i}\n`)]),
  ...manyFiles(count, (i) => [`~/.tongs/layouts/l${i}.yaml`, 'template: |\n  {{> role}}\n  {{> project}}\n']),
  ...manyFiles(count, (i) => [`~/.tongs/skills/s${i}/SKILL.md`, described(`Skill ${i}`)]),
  ...manyFiles(count, (i) => [`~/.tongs/plugins/p${i}/commands/c.md`, described(`Command ${i}`)]),
  ...manyFiles(count, (i) => [`docs/rule${i}.md`, `Rule ${i}. `.repeat(50)]),
  'AGENTS.md': many(count, (i) => `@docs/rule${i}.md\n`).join(''),
});

async function converse(scratch, count) {
  const calls = many(10, (i) => call('read', { file_path: 'AGENTS.md', limit: i + 1 }));
  await scratch.serve(({ results }) => (results.length ? 'Done.' : { calls }), { keep: false });
  const agent = startAgent(scratch);
  for (let n = 0; n < count; n++) for (const text of ['/clear', `question ${n}`]) await agent.run(text);
  await agent.close();
}

export default async function (report) {
  const time = (scratch, line) => timed(() => succeed(scratch, line.split(' ')));
  await inScratch({}, async (scratch) => {
    await scratch.serve([]);
    for (const line of FIXED) report(`\`${line}\``, await time(scratch, line), 'ms');
  });
  for (const count of [20, 200]) {
    await inScratch(setUp(count), async (scratch) => {
      // A container engine's own start would be most of the doctor's time.
      scratch.write('~/.tongs/settings.json', { container: { engine: scratch.path('no-engine') } });
      await converse(scratch, count);
      for (const [line, things] of Object.entries(GROWING))
        report(`\`${line}\`, ${count} ${things}`, await time(scratch, line), 'ms');
    });
  }
}
