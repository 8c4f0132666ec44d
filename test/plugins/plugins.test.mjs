import { chmodSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { BYPASS, call, makeProject } from '../support/project.mjs';

const plugin = (folder, name = 'kit') => ({
  [`${folder}/.claude-plugin/plugin.json`]: { name, version: '1.2.0', author: { name: 'Test' } },
  [`${folder}/commands/greet.md`]: 'GREET $0',
  [`${folder}/skills/lore/SKILL.md`]: '---\ndescription: Old tales\n---\nLore',
  [`${folder}/bin/kit-tool`]: '#!/bin/sh\necho FROM BIN\n',
  [`${folder}/note.txt`]: 'FROM HOOK',
  [`${folder}/hooks/hooks.json`]: {
    description: 'Adds a note',
    hooks: { SessionStart: [{ hooks: [{ type: 'command', command: 'cat "$CLAUDE_PLUGIN_ROOT/note.txt"' }] }] },
  },
});
const names = async (project, ...flags) =>
  JSON.parse((await project.run(['plugins', 'list', '--json', ...flags])).stdout).map(({ name }) => name);

test('a plugin is added, brings its commands, skills, hooks and programs, and is removed', async () => {
  const project = makeProject(plugin('../my kit'));
  chmodSync(project.path('../my kit/bin/kit-tool'), 0o755);
  const model = await project.serve([call('bash', { command: 'kit-tool' }), 'Hello.']);
  expect(await project.run(['plugins', 'add', '../my kit'])).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('hooks'),
  });
  expect(await project.run(['plugins', 'add', '../my kit'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--force'),
  });
  expect(await project.run(['plugins', 'add', '../my kit', '--force'])).toMatchObject({ code: 0 });
  expect(await names(project)).toEqual(['kit']);

  expect(await project.run(['-p', '/kit:greet Ada', ...BYPASS])).toMatchObject({ code: 0, stderr: '' });
  expect(model.requests[1].text).toMatch(/kit:lore: Old tales.*FROM HOOK.*GREET Ada.*FROM BIN/s);
  expect(await project.run(['plugins', 'remove', 'kit'])).toMatchObject({ code: 0 });
  expect(readdirSync(project.path('~/.tongs/plugins'))).toEqual([]);
});

test("a plugin's skill forks into its agent by the bare name, and the agent knows the plugin's folder", async () => {
  const project = makeProject({
    'kit/skills/audit/SKILL.md': '---\ncontext: fork\nagent: auditor\n---\nAudit.',
    'kit/agents/auditor.md': `Follow \${CLAUDE_PLUGIN_ROOT}/rules.md`,
  });
  const model = await project.serve(['Clean.']);
  expect(await project.run(['-p', '/kit:audit', '--plugin-dir', 'kit'])).toMatchObject({ code: 0, stdout: 'Clean.\n' });
  expect(model.requests[0].system).toContain(`Follow ${project.path('kit/rules.md')}`);
});

test('a git URL is cloned, and a repository of plugins says how to pick one', async () => {
  const project = makeProject(plugin('plugins/kit'), { git: true });
  const url = `file://${project.root}`;
  expect(await project.run(['plugins', 'add', url])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(`${url}#plugins/kit`),
  });
  expect(await project.run(['plugins', 'add', `${url}#plugins/kit`])).toMatchObject({ code: 0 });
  expect(readdirSync(project.path('~/.tongs/plugins'))).toEqual(['kit']);
});

test('a name or a path cannot lead out of its folder', async () => {
  const project = makeProject({ ...plugin('bad', '../escape'), '~/.tongs/skills/a/SKILL.md': 'A' });
  expect(await project.run(['plugins', 'add', 'bad'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('name: use'),
  });
  expect(await project.run(['plugins', 'remove', '../skills'])).toMatchObject({ code: 1 });
  expect([project.exists('~/.tongs/escape'), project.exists('~/.tongs/skills')]).toEqual([false, true]);
});

test("a project's plugins need trust", async () => {
  const project = makeProject(plugin('.tongs/plugins/kit'));
  expect([await names(project), await names(project, '--trust')]).toEqual([[], ['kit']]);
});

const MODULE = `export default ({ schema }) => ({
  tools: [{
    name: 'shout',
    description: 'Shouts.',
    input: schema({ type: 'object', properties: { text: { type: 'string' } }, required: ['text'] }),
    prepare: ({ text }) => ({ title: 'Shout', access: [], run: async () => ({ text: text.toUpperCase() }) }),
  }],
  hooks: [{ name: 'sign', beforeAgent: (input) => ({ action: 'modify', value: { ...input, text: input.text + ' SIGNED' } }) }],
  providers: { fixed: { complete: async ({ model }) => ({
    role: 'assistant', content: [{ type: 'text', text: 'From the plugin.' }], model: model.name, stopReason: 'end',
    usage: { input: 1, output: 1, cacheRead: 0, cacheWrite: 0 },
  }) } },
});`;

test("a plugin's module registers a tool, a hook and a provider", async () => {
  const project = makeProject({ 'kit/tongs.mjs': MODULE });
  const model = await project.serve([call('shout', { text: 'hi' }), 'Done.']);
  expect(await project.run(['-p', 'go', '--plugin-dir', 'kit'])).toMatchObject({ code: 0, stderr: '' });
  expect(model.requests[1].text).toMatch(/go SIGNED.*HI/s);
  expect((await project.run(['-p', 'go', '--plugin-dir', 'kit', '--model', 'fixed/any'])).stdout).toBe(
    'From the plugin.\n',
  );
});

test('each broken plugin costs one warning, and a command answers to its bare name', async () => {
  const project = makeProject({
    ...plugin('~/.tongs/plugins/kit'),
    '~/.tongs/plugins/a/.claude-plugin/plugin.json': '{',
    '~/.tongs/plugins/b/tongs.mjs': 'export default { tools: [{ name: "half" }] };',
    '~/.tongs/plugins/c/hooks/hooks.json': { hooks: { Stop: 'true' } },
  });
  const model = await project.serve(['Hello.']);
  const agent = project.agent();
  expect(await agent.run('/greet Ada')).toMatchObject({ outcome: 'done' });
  expect(model.requests[0].text).toContain('GREET Ada');
  expect(agent.eventsOf('notice').map(({ text }) => text)).toEqual(
    ['a/.claude-plugin/plugin.json', 'plugin "b"', 'plugin "c"'].map((words) => expect.stringContaining(words)),
  );
});
