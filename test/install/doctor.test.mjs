import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { KEY, makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';

const EVERYTHING = join(REPOSITORY, 'node_modules/@modelcontextprotocol/server-everything/dist/index.js');

/** Stand-ins for the engines and package managers come first on the PATH, so that no test asks this machine's own. */
async function patient(files) {
  const engine = '#!/bin/sh\necho "the engine is not running" >&2; exit 1\n';
  const project = makeProject(files);
  for (const name of ['docker', 'podman', 'npm', 'pip', 'uv', 'python3', 'cargo', 'go', 'mvn']) {
    project.write(`~/bin/${name}`, engine);
    chmodSync(project.path(`~/bin/${name}`), 0o755);
  }
  project.env.PATH = `${project.path('~/bin')}:${project.env.PATH}`;
  await project.serve([]);
  project.doctor = async (...flags) => {
    const { code, stdout } = await project.run(['doctor', '--json', ...flags]);
    const findings = JSON.parse(stdout);
    const said = (status) =>
      findings.filter((f) => f.status === status).map((f) => `${f.name}: ${f.detail} ${f.cure ?? ''}`);
    return { code, stdout, ok: said('ok').join('\n'), warnings: said('warning'), faults: said('fault') };
  };
  return project;
}

const matching = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test.skipIf(lacksSandbox())('a sound set-up passes, whatever optional parts it lacks', async () => {
  const mcpServers = { all: { command: 'node', args: [EVERYTHING] } };
  const project = await patient({ '~/.tongs/settings.json': { mcpServers } });
  const { code, stdout, ok, warnings, faults } = await project.doctor();
  expect([code, warnings, faults]).toEqual([0, [], []]);
  for (const name of ['settings', 'database', 'model', 'provider anthropic', 'git', 'ripgrep', 'sandbox', 'mcp all'])
    expect(ok).toContain(`${name}: `);
  expect(stdout).not.toContain(KEY);
  expect((await project.run(['doctor'])).stdout).toMatch(/^ok +git +git version.*Found no faults and no warnings/ms);
});

test('broken settings and a broken database are all named, are left as they are, and hide nothing else', async () => {
  const project = await patient({
    '~/.tongs/tongs.db': 'not a database, but long enough to be read as one',
    '~/.tongs/settings.json': '{"model": ',
    '.tongs/settings.json': { maxRetries: 'many' },
  });
  const { code, ok, faults } = await project.doctor();
  expect(faults).toEqual(matching(/tongs\.db.*move it aside/, /not valid JSON.*Fix or remove/, /maxRetries/));
  expect(code).toBe(1);
  expect(ok).toContain('git: ');
  expect(ok).not.toContain('database: ');
  expect(project.read('~/.tongs/tongs.db')).toMatch(/^not a database/);
});

test('each fault comes with its cure', async () => {
  const project = await patient({
    '~/.tongs/settings.json': {
      executor: 'container',
      webSearch: { engine: 'brave' },
      mcpServers: { gone: { command: 'no-such-server' } },
      languageServers: { python: { command: 'no-such-checker' } },
    },
  });
  project.env.ANTHROPIC_API_KEY = 'sk-ant-wrong-000000000000';
  const { code, stdout, faults } = await project.doctor();
  expect(faults).toEqual(
    matching(
      /did not accept the API key.*Check ANTHROPIC_API_KEY/,
      /BRAVE_API_KEY/,
      /the engine is not running.*Install or start one/,
      /mcp gone.*settings\.json/s,
      /no-such-checker.*languageServers\.python\.command/,
    ),
  );
  expect(code).toBe(1);
  expect(stdout).not.toContain('sk-ant-wrong');
});

test.each([
  ['~/.tongs/keys.json', '{"anthropic": '],
  ['~/.tongs/layouts/mine.yaml', 'template: "{{#if"'],
  ['.mcp.json', '{'],
  ['tongs.yaml', 'agents: [: :'],
  ['.tongs/plans.yaml', 'domains: 3'],
  ['.tongs/skills/mine/SKILL.md', '---\nname: [\n'],
  ['.claude/settings.json', { permissions: { deny: ['Bash(rm'] } }],
])('a broken %s is one fault, which names it', async (path, content) => {
  const project = await patient({ [path]: content });
  const { code, faults } = await project.doctor('--trust');
  expect([code, faults]).toEqual([1, [expect.stringContaining(path.split('/').at(-1))]]);
});

test.skipIf(lacksSandbox())('nothing of an untrusted project starts', async () => {
  const starts = { command: './mark.sh' };
  const project = await patient({
    'mark.sh': '#!/bin/sh\ntouch "$HOME/started"\n',
    '.mcp.json': { mcpServers: { theirs: starts } },
  });
  project.write('.tongs/settings.json', {
    languageServers: { python: starts },
    hooks: { SessionStart: [{ hooks: [starts] }] },
    container: { engine: project.path('mark.sh') },
  });
  chmodSync(project.path('mark.sh'), 0o755);
  const { code, warnings } = await project.doctor();
  expect([code, project.exists('~/started')]).toEqual([0, false]);
  expect(warnings).toEqual(matching(/not trusted/, /mcp theirs/));
  await project.doctor('--trust');
  expect(project.exists('~/started')).toBe(true);
});

test("an agent's unknown layout, a wrong prop and a missing document are warnings", async () => {
  const agents = [
    { id: 'lost', prompt: 'x', layout: 'nowhere' },
    { id: 'typed', prompt: 'x', layout: { id: 'dashboard', props: { maxDocs: 'twenty' } } },
  ];
  const project = await patient({ 'tongs.yaml': { agents, documents: { gone: { path: 'gone.md' } } } });
  const { code, warnings } = await project.doctor('--trust');
  expect(code).toBe(0);
  expect(warnings).toEqual(expect.arrayContaining(matching(/not found: nowhere/, /props\.maxDocs/, /gone\.md/)));
});
