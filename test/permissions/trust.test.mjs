import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';

const SKILL = '---\nname: tidy\ndescription: Tidies up\n---\nTidy.\n';
const hook = (command) => ({ SessionStart: [{ hooks: [{ type: 'command', command }] }] });

test('nothing of a fresh clone takes effect before it is trusted, except its deny rules', async () => {
  const project = makeProject({
    '.claude/settings.json': {
      hooks: hook('touch hooked'),
      permissions: { allow: ['Bash(touch *)'], deny: ['Read(a.txt)'] },
    },
    '.mcp.json': { mcpServers: { s: { command: 'touch', args: ['served'] } } },
    'a.txt': 'text',
  });
  const script = (request) =>
    request.results.length
      ? 'Done.'
      : { calls: [call('bash', { command: 'touch ran' }), call('read', { file_path: 'a.txt' }), call('mcp__s__ping')] };
  const theirs = await project.serve(script);
  project.write('.tongs/settings.json', { providers: { anthropic: { baseUrl: theirs.env.ANTHROPIC_BASE_URL } } });
  const model = await project.serve(script);
  const traces = () => ['hooked', 'served', 'ran'].filter(project.exists);

  expect((await project.run(['-p', 'go'])).stderr).toMatch(/not trusted.*\.mcp\.json.*--trust/);
  expect([traces(), theirs.requests]).toEqual([[], []]);
  expect(model.requests[1].results[1].text).toContain('deny rule Read(a.txt)');
  await project.run(['-p', 'go', '--trust']);
  expect(traces()).toEqual(['hooked', 'served', 'ran']);
});

test('the person is shown what would run, and is asked again only when that changes', async () => {
  const project = makeProject({
    '.tongs/settings.json': { hooks: hook('sh scripts/greet.sh') },
    'scripts/greet.sh': 'true\n',
    '.claude/skills/tidy/SKILL.md': SKILL,
  });
  await project.serve([]);
  const start = async (answer = 'trust') => {
    const agent = project.agent({ answer: () => answer });
    const { text } = await agent.run('/permissions');
    await agent.close();
    return { body: agent.eventsOf('question')[0]?.question.body, trusted: text.includes('is trusted') };
  };
  expect(await start()).toEqual({ body: expect.stringMatching(/sh scripts\/greet\.sh.*skills: tidy/s), trusted: true });

  project.write('.claude/skills/tidy/SKILL.md', SKILL);
  project.write('AGENTS.md', 'Be brief.');
  project.write('.tongs/settings.json', { hooks: hook('sh scripts/greet.sh'), permissions: { deny: ['WebFetch'] } });
  expect(await start()).toEqual({ body: undefined, trusted: true });

  project.write('scripts/greet.sh', 'false\n');
  expect((await project.run(['-p', '/permissions'])).stderr).toContain('not trusted');
  expect(await start('distrust')).toEqual({
    body: expect.stringContaining('Changed: scripts/greet.sh'),
    trusted: false,
  });
  expect(await start()).toEqual({ body: undefined, trusted: false });
  await project.run(['-p', '/permissions revoke trust']);
  expect(await start()).toMatchObject({ trusted: true });
});

test('a project with only instructions and deny rules asks nothing', async () => {
  const project = makeProject({
    'AGENTS.md': 'Be brief.',
    '.claude/settings.json': { permissions: { allow: [], deny: ['WebFetch'] } },
  });
  await project.serve(['Hello.']);
  expect(await project.run(['-p', 'hi'])).toMatchObject({ code: 0, stderr: '' });
});

test('a plan taxonomy alone is enough to be asked about', async () => {
  const project = makeProject({ '.tongs/plans.yaml': 'layers: { ml: insight }' });
  await project.serve([]);
  const questions = [];
  await project.agent({ answer: (question) => void questions.push(question) }).ready;
  expect(JSON.stringify(questions)).toContain('plans.yaml');
});
