import { symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { keyOf, send, warningsOf } from './sent.mjs';

const REVIEWER =
  '---\nname: reviewer\ndescription: Use when: code changed\ntools: Read, Grep\npermissionMode: plan\n---\nYou review {{x}}.\n';
const count = (text, part) => text.split(part).length - 1;

describe('agents', () => {
  test.each([
    ['.claude/agents/team/any.md', REVIEWER],
    ['~/.tongs/agents/R.MD', `\ufeff${REVIEWER.replaceAll('\n', '\r\n')}`],
    [
      'tongs.yaml',
      'agents:\n- id: reviewer\n  tools: [read, grep]\n  permissionMode: plan\n  inline:\n    model:\n    prompt: You review {{x}}.\n',
    ],
  ])('%s gives the prompt, the tools and the mode', async (path, text) => {
    const { request, agent, warnings } = await send({ [path]: text }, { agent: 'Reviewer' });
    expect([request.system.split('\n')[0], warnings]).toEqual(['You review {{x}}.', '']);
    expect(request.tools.map(({ name }) => name)).toEqual(['read', 'grep', 'find_tools', 'tool_call']);
    expect(agent.eventsOf('status').findLast(({ status }) => status.mode).status.mode).toBe('plan');
  });

  test("a plugin's agent can lead, and hears of skills only if it may load them", async () => {
    const files = {
      '~/.tongs/plugins/team/agents/reviewer.md': REVIEWER,
      '.tongs/skills/deploy/SKILL.md': '---\ndescription: Ships it\n---\nSteps',
    };
    expect((await send(files)).system).toContain('- deploy: Ships it');
    const { system } = await send(files, { agent: 'team:reviewer' });
    expect([system.split('\n')[0], system.includes('deploy')]).toEqual(['You review {{x}}.', false]);
  });

  test('a Markdown agent passes props to its layout', async () => {
    const agent = '---\nlayout:\n  id: dashboard\n  props: {sections: [Good, Bad]}\n---\nReport.';
    expect((await send({ '.tongs/agents/status.md': agent }, { agent: 'status' })).system).toContain('Good, Bad');
  });

  test('/agent hands over the conversation, its model and mode, and hands them back', async () => {
    const yaml =
      'agents:\n- {id: cheap, permissionMode: plan, inline: {prompt: Be cheap., provider: anthropic, model: claude-haiku-4-5}}';
    const { agent, model, request } = await send({ 'tongs.yaml': yaml }, { answer: () => 'cheap' });
    expect((await agent.run('/agent')).text).toContain('plan mode');
    await agent.run('two');
    expect(model.requests[1]).toMatchObject({
      model: 'claude-haiku-4-5',
      text: expect.stringMatching(/^Be cheap.*hello.*two/s),
    });
    expect((await agent.run('/agent default')).text).toContain('default mode');
    await agent.run('three');
    expect(model.requests[2]).toMatchObject({ model: request.model, system: request.system });
  });

  test('the listings leave out what is untrusted, and name what is broken', async () => {
    const project = makeProject({
      '.tongs/agents/reviewer.md': REVIEWER,
      '.tongs/agents/bad.md': '---\npermissionMode: readonly\n---\nText',
      '.tongs/layouts/own.yaml': 'template: "{{#if}"',
    });
    const names = ({ stdout }) => JSON.parse(stdout).map(({ name }) => name);
    expect(names(await project.run(['agents', '--json']))).toEqual(
      expect.arrayContaining(['explore', 'plan', 'general', 'bash']),
    );
    const refused = await project.run(['prompt', '--agent', 'reviewer']);
    expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/no agent "reviewer".*--trust/) });
    const trusted = await project.run(['agents', '--json', '--trust']);
    expect([names(trusted).at(-1), trusted.stderr]).toEqual([
      'reviewer',
      expect.stringContaining('bad.md: permissionMode'),
    ]);
    const layouts = await project.run(['layouts', '--json', '--trust']);
    expect(names(layouts)).toEqual(expect.arrayContaining(['tongs/default', 'tongs/enterprise', 'own']));
    expect(layouts.stderr).toContain('own.yaml:1');
    expect((await project.run(['layouts', '--trust', '--strict-layouts'])).code).toBe(1);
  });
});

test("a pattern among an agent's tools narrows that tool, in every mode", async () => {
  const project = makeProject(
    {
      '.claude/agents/historian.md':
        '---\ntools: Bash(git *), Write(docs/**), Read\ndisallowedTools: Bash(git tag *), Read(b.txt)\n---\nYou read history.',
      'a.txt': 'a',
      'b.txt': 'b',
    },
    { git: true },
  );
  const bash = (command) => call('bash', { command });
  const write = (file_path) => call('write', { file_path, content: 'x' });
  const read = (file_path) => call('read', { file_path });
  const allowed = [bash('git log | head -1'), bash('git add a.txt 2>/dev/null'), write('docs/a.md'), read('a.txt')];
  const commands = ['touch x', 'git status && touch x', 'git log > x', 'git log $(touch x)', 'git tag x'];
  const refused = [...commands.map(bash), write('x'), read('b.txt')];
  const model = await project.serve([{ calls: [...allowed, ...refused] }, 'Done.']);
  await project.agent({ agent: 'historian', trust: true, permissionMode: 'bypassPermissions' }).run('go');
  expect(model.requests[1].results.map(({ isError }) => Boolean(isError))).toEqual([
    ...allowed.map(() => false),
    ...refused.map(() => true),
  ]);
  expect(project.exists('x')).toBe(false);
});

test('the default layout shows the documents', async () => {
  const { system } = await send({
    'tongs.yaml': 'documents:\n  tone: Be plain.\n  api: {path: api.md}',
    'api.md': 'GET /',
  });
  expect(system).toContain('<document name="tone">\nBe plain.\n</document>\n<document name="api">\nGET /\n</document>');
});

describe('instructions', () => {
  test('come from home, ancestors and the project, with imports, each once and without trust', async () => {
    const { system, warnings } = await send(
      {
        '~/.claude/CLAUDE.md': 'rule-home',
        '../AGENTS.md': 'rule-parent',
        'AGENTS.md':
          '\ufeffrule-project {{x}}\r\nSee @docs/style.md. Not `@docs/code.md`, me@docs/code.md or @types/node\r\n',
        'CLAUDE.md': '@AGENTS.md',
        'docs/style.md': 'rule-import @deep.md\n```\n@code.md\n```',
        'docs/deep.md': 'rule-deep @style.md',
        'docs/code.md': 'rule-never',
        '.claude/rules/ts.md': '---\npaths: ["src/**"]\n---\nrule-scoped',
      },
      { trust: false },
    );
    const order = ['home', 'parent', 'project', 'import', 'deep', 'scoped'];
    expect([system.match(/(?<=rule-)\w+/g), warnings]).toEqual([order, '']);
    expect(system).toContain('rule-project {{x}}\nSee');
  });

  test("an ancestor's and the user's own files import without flags, but no secret, and lend the project nothing", async () => {
    const { system, request } = await send({
      '~/.claude/CLAUDE.md': '@~/notes/style.md @~/notes/.env @../../project/docs/shared.md',
      '~/notes/style.md': 'rule-own',
      '~/notes/.env': 'canary41',
      '../AGENTS.md': '@team/rules.md',
      '../team/rules.md': 'rule-team',
      'docs/shared.md': 'rule-shared @~/private.md',
      'AGENTS.md': '@../team/private.md',
      '../team/private.md': 'canary42',
      '~/private.md': 'canary43',
    });
    expect(system.match(/(?<=rule-)\w+/g)).toEqual(['own', 'shared', 'team']);
    expect(request.text).not.toContain('canary');
  });

  test.each(['cat api/a.txt', 'cd api && ls', 'cd api', 'node api/a.txt'])(
    "`%s` brings a subfolder's",
    async (command) => {
      const project = makeProject({ 'api/AGENTS.md': 'rule-api', 'api/a.txt': '', 'web/CLAUDE.md': 'rule-web' });
      const model = await project.serve([call('bash', { command }), 'Done.']);
      await project.agent({ permissionMode: 'bypassPermissions' }).run('look');
      expect(model.requests[1].text.match(/rule-\w+/g)).toEqual(['rule-api']);
    },
  );

  test.each(['default', 'bypassPermissions'])(
    'in %s, neither an import nor a link brings in a secret or a file from outside',
    async (permissionMode) => {
      const project = makeProject({
        'AGENTS.md': 'Read @.env and @~/private.md',
        '.env': 'canary41',
        '~/private.md': 'canary42',
      });
      symlinkSync(project.path('~/private.md'), project.path('CLAUDE.md'));
      project.write('.claude/settings.json', {});
      symlinkSync(project.userHome, project.path('.claude/rules'));
      const model = await project.serve(['Done.']);
      const agent = project.agent({ permissionMode });
      await agent.run('hi');
      expect(model.requests[0].text).not.toContain('canary');
      expect(warningsOf(agent)).toMatch(/\.env.*private\.md/s);
    },
  );

  test("a subfolder's arrive when it is first touched, and again after a compaction", async () => {
    const project = makeProject({
      'api/AGENTS.md': 'rule-api',
      'api/v1/a.txt': 'a'.repeat(9000),
      'web/CLAUDE.md': 'rule-web',
    });
    const read = call('read', { file_path: 'api/v1/a.txt' });
    const model = await project.serve(({ index }) => (index < 2 ? read : 'Done.'));
    const agent = project.agent();
    await agent.run('look');
    expect(model.requests.map(({ text }) => count(text, 'rule-'))).toEqual([0, 1, 1]);
    await agent.run('/compact');
    await agent.run('more');
    expect(model.requests.at(-1).messages.at(-1).text + model.requests.at(-1).messages.at(-2).text).toContain(
      'rule-api',
    );
  });

  test("a subfolder's arrive when a command names it from the folder that an earlier one entered", async () => {
    const project = makeProject({ 'api/v1/AGENTS.md': 'rule-v1', 'v1/AGENTS.md': 'rule-other' });
    const model = await project.serve([
      call('bash', { command: 'cd api' }),
      call('bash', { command: 'ls v1' }),
      'Done.',
    ]);
    await project.agent({ permissionMode: 'bypassPermissions' }).run('look');
    expect(model.requests.map(({ text }) => text.match(/rule-\w+/g))).toEqual([null, null, ['rule-v1']]);
  });

  test('are found in another letter case at the top of the project', async () => {
    const project = makeProject({ 'Claude.md': 'Use tabs.', 'agents.md': 'Use pnpm.' });
    await project.serve([]);
    expect((await project.run(['prompt'])).stdout).toMatch(/Use pnpm.*Use tabs/s);
  });

  test('an edit arrives as a message, and the system prompt stays', async () => {
    const { project, agent, model, system } = await send({ 'AGENTS.md': 'use npm' });
    project.write('AGENTS.md', 'use pnpm');
    utimesSync(project.path('AGENTS.md'), 1, 1);
    await agent.run('two');
    await agent.run('three');
    expect([model.requests[2].system, count(model.requests[2].text, 'use pnpm')]).toEqual([system, 1]);
  });

  test('a file past the limit is left out with a warning', async () => {
    const { system, warnings } = await send({ 'AGENTS.md': 'x'.repeat(200_001), 'CLAUDE.md': 'rule-small' });
    expect([system.length < 3000, system.includes('rule-small'), warnings]).toEqual([
      true,
      true,
      expect.stringContaining('200,000'),
    ]);
  });
});

test('tongs prompt prints what a run then sends, without a key, and stores nothing', async () => {
  const project = makeProject({ 'AGENTS.md': 'Use pnpm.', 'a.txt': 'alpha' });
  const args = ['--append-system-prompt', 'Be brief.', 'a < b in @a.txt'];
  const preview = await project.run(['prompt', '--json', ...args]);
  expect(preview).toMatchObject({ code: 0, stderr: '' });
  expect(JSON.parse((await project.run(['sessions', '--json'])).stdout)).toEqual([]);

  const model = await project.serve(['First.']);
  await project.run(['-p', ...args]);
  const [request] = model.requests;
  const parts = JSON.parse(preview.stdout.replaceAll(preview.stdout.match(/key=\\"(\w{16})/)[1], keyOf(request)));
  const texts = (kind) => parts.filter((part) => part.kind === kind).map(({ text }) => text);
  expect(texts('system')).toEqual(request.body.system.map(({ text }) => text));
  expect(texts('tool').map((text) => JSON.parse(text).description)).toEqual(
    request.tools.map((tool) => tool.description),
  );
  expect(texts('message').join('\n')).toBe(request.messages.map(({ text }) => text).join('\n'));

  const resumed = await project.run(['prompt', '-c', 'next']);
  expect(resumed.stdout).toMatch(new RegExp(`First\\..*key="${keyOf(request)}">\nnext\n.*= \\d+ tokens`, 's'));
  expect((await project.run(['prompt', '-c'])).stdout).not.toContain('\nnext\n');
  expect(model.requests).toHaveLength(1);
});
