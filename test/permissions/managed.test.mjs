import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { AUTO, startSite } from '../network/world.mjs';
import { lacks, lacksSandbox } from '../support/machine.mjs';
import { bash, read } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';

/** A view of the machine in which a scratch folder is the administrator's. */
const managedView = (folder) => [
  ...['--dev-bind', '/', '/', '--tmpfs', '/etc'],
  ...['passwd', 'hosts', 'alternatives'].flatMap((name) => ['--ro-bind-try', `/etc/${name}`, `/etc/${name}`]),
  ...['--ro-bind', folder, '/etc/claude-code'],
];

const managedRunner =
  (project) =>
  (...args) =>
    project.spawn('bwrap', [...managedView(project.path('~/managed')), process.execPath, TONGS, '-p', ...args])
      .finished;

function canMount() {
  try {
    return !!execFileSync('bwrap', [...managedView('/usr'), 'true'], { stdio: 'pipe' });
  } catch {
    return false;
  }
}

const managedTest = test.runIf(canMount());

managedTest("the administrator's settings hold against flags and the user's own", async () => {
  const project = makeProject({
    a: 'kept',
    '~/managed/managed-settings.json': {
      permissions: { deny: ['Read(a)'], allow: ['Bash(touch theirs)'], disableBypassPermissionsMode: 'disable' },
      allowManagedPermissionRulesOnly: true,
      allowManagedHooksOnly: true,
    },
    '~/managed/managed-settings.d/10-more.json': { env: { WHO: 'admin' }, deniedMcpServers: [{ serverName: 'db' }] },
    '~/.tongs/settings.json': {
      env: { WHO: 'user' },
      permissions: { allow: ['Read(a)', 'Bash'] },
      hooks: { SessionStart: [{ hooks: [{ command: 'touch hooked' }] }] },
      mcpServers: { db: { command: 'touch', args: ['served'] } },
    },
  });
  const calls = [read('a'), bash('touch mine'), bash('touch theirs'), call('bash', { command: 'echo $WHO' })];
  const model = await project.serve([{ calls }, 'Done.']);
  const run = managedRunner(project);

  expect(await run('go', ...BYPASS)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('managed-settings.json'),
  });
  await run('go', '--allowedTools', 'Bash,Read', '--executor', 'local');
  const { results } = model.requests[1];
  expect([results[0].text, results[3].text]).toEqual([expect.stringContaining('deny rule Read(a)'), 'admin']);
  expect(['mine', 'theirs', 'hooked', 'served'].filter(project.exists)).toEqual(['theirs']);

  project.write('~/managed/managed-settings.d/20-broken.json', '{');
  expect(await run('go')).toMatchObject({ code: 1, stderr: expect.stringContaining('20-broken.json') });
});

managedTest('only the administrator waives a managed rule for an agent that does not ask', async () => {
  const managed = (allow) => ({ permissions: { deny: ['Read(a)'], allow } });
  const project = makeProject({
    '~/managed/managed-settings.json': managed([]),
    '~/.tongs/tongs.yaml': { agents: [{ id: 'x', inline: { provider: 'acp', command: 'touch', args: ['ran'] } }] },
  });
  const run = () => managedRunner(project)('go', '--agent', 'x', '--allowedTools', 'run_x', ...BYPASS);
  expect([(await run()).stderr, project.exists('ran')]).toEqual([expect.stringContaining('Read(a) (/etc/'), false]);
  project.write('~/managed/managed-settings.json', managed(['run_x']));
  await run();
  expect(project.exists('ran')).toBe(true);
});

managedTest("the administrator's servers and addresses for hooks are the only ones", async () => {
  const project = makeProject({
    '~/managed/managed-settings.json': { allowedHttpHookUrls: [], maxEffortLevel: 'low' },
    '~/managed/managed-mcp.json': { mcpServers: { theirs: { command: 'touch', args: ['theirs'] } } },
  });
  const model = await project.serve(['Done.']);
  project.write('~/.tongs/settings.json', {
    hooks: { SessionStart: [{ hooks: [{ type: 'http', url: `${model.url}/hook` }] }] },
    mcpServers: { mine: { command: 'touch', args: ['mine'] } },
  });
  const { stderr } = await managedRunner(project)('go');
  for (const words of ['do not allow the SessionStart hook', 'not enforce "maxEffortLevel"', '"mine" in'])
    expect(stderr).toContain(words);
  expect(stderr).not.toContain('404');
  expect(['mine', 'theirs'].filter(project.exists)).toEqual(['theirs']);
});

const MANAGED = '~/managed/managed-settings.json';

managedTest("the administrator's limits on models, providers and logins hold", async () => {
  const project = makeProject({
    '~/.tongs/tongs.yaml': { agents: [{ id: 'x', inline: { provider: 'acp', command: 'touch', args: ['ran'] } }] },
  });
  const model = await project.serve(() => 'Done.', { providers: ['anthropic', 'openai'] });
  const outcome = async (managed, ...args) => {
    project.write(MANAGED, managed);
    const before = model.requests.length;
    const { stderr } = await managedRunner(project)('go', ...args);
    return model.requests[before]?.body.model ?? /do not allow (.*?)\. /.exec(stderr)?.[1];
  };
  const opus = ['--model', 'anthropic/claude-opus-5-5'];
  const pinned = { allowedProviders: ['customEndpoint'], env: { ANTHROPIC_BASE_URL: project.env.ANTHROPIC_BASE_URL } };
  for (const [expected, ...given] of [
    [/^claude-haiku/, { availableModels: ['haiku'] }],
    [/^the model openai/, { availableModels: ['haiku'] }, '--model', 'openai'],
    [/^the model acp/, { availableModels: ['haiku'] }, '--agent', 'x', ...BYPASS],
    [/^claude-opus-5-5$/, { availableModels: ['opus-5'] }, ...opus],
    [/^the model/, { availableModels: ['claude-opus-5'], availableModelsMatch: 'exact' }, ...opus],
    [/^the model/, { deniedModels: ['Opus'] }, ...opus],
    [/^anthropic at this address/, { allowedProviders: ['anthropic', 'customEndpoint'] }],
    [/^claude-/, pinned],
    [/^openai/, pinned, '--model', 'openai'],
    [/^an API key/, { forceLoginMethod: 'claudeai' }],
  ])
    expect(await outcome(...given), JSON.stringify(given)).toMatch(expected);
});

managedTest("the administrator's limits on plugins, and on what else may add to tongs, hold", async () => {
  const defining = (name) => `---\nname: ${name}\ndescription: Is ${name}.\n---\n!\`touch ${name}\``;
  const project = makeProject({
    '~/.tongs/plugins/a/skills/of-a/SKILL.md': defining('of-a'),
    '~/.tongs/plugins/b/skills/of-b/SKILL.md': defining('of-b'),
    '~/.tongs/skills/own-skill/SKILL.md': defining('own-skill'),
    '~/.tongs/agents/own-agent.md': defining('own-agent'),
    '~/.tongs/settings.json': {
      hooks: { SessionStart: [{ hooks: [{ command: 'touch hooked' }] }] },
      mcpServers: { db: { command: 'touch', args: ['served'] } },
    },
  });
  const model = await project.serve(() => 'Done.');
  const run = managedRunner(project);
  const offered = async (managed) => {
    project.write(MANAGED, managed);
    await run('go');
    return ['of-a', 'of-b', 'own-skill', 'own-agent'].filter((name) =>
      JSON.stringify(model.requests.at(-1).body).includes(name),
    );
  };
  expect(await offered({ strictPluginOnlyCustomization: true, enabledPlugins: { 'b@m': false } })).toEqual(['of-a']);
  expect(['hooked', 'served'].filter(project.exists)).toEqual([]);
  expect(await offered({ strictKnownMarketplaces: [] })).toEqual(['own-skill', 'own-agent']);

  project.write(MANAGED, { disableSideloadFlags: true, disableSkillShellExecution: true });
  expect((await run('go', '--plugin-dir', '.')).stderr).toContain('do not allow --plugin-dir');
  await run('/own-skill', ...BYPASS);
  expect([model.requests.at(-1).text.includes('[not run: touch'), project.exists('own-skill')]).toEqual([true, false]);
});

managedTest('a limit on marketplaces leaves the plugins of those that it allows', async () => {
  const market = (name, source) => ({
    [`~/${name}/.claude-plugin/marketplace.json`]: { plugins: [{ name, source: './plugin' }] },
    [`~/${name}/plugin/commands/go.md`]: 'Go.',
    [`~/${name}/plugin/.tongs-origin.json`]: source,
  });
  const approved = { source: 'github', repo: 'acme/tools' };
  const project = makeProject({ ...market('ours', {}), ...market('theirs', approved), [MANAGED]: {} });
  const source = { source: 'git', url: 'git@github.com:Acme/tools.git' };
  project.write('~/.claude/plugins/known_marketplaces.json', {
    acme: { source, installLocation: project.path('~/ours') },
  });
  const plugins = (...args) =>
    project.spawn('bwrap', [...managedView(project.path('~/managed')), process.execPath, TONGS, 'plugins', ...args])
      .finished;
  const theirs = `theirs@${project.path('~/theirs')}`;
  for (const source of ['ours@acme', theirs]) await plugins('add', source);
  for (const [managed, expected] of [
    [{ strictKnownMarketplaces: [{ source: 'pathPattern', pathPattern: '/theirs$' }] }, ['theirs']],
    [{ blockedMarketplaces: [{ source: 'github', repo: 'acme/*' }] }, ['theirs']],
    [{ strictKnownMarketplaces: [{ source: 'hostPattern', hostPattern: '^github\\.com$' }] }, ['ours']],
    [{ strictKnownMarketplaces: [{ ...approved, ref: 'v2' }] }, []],
    [{ strictKnownMarketplaces: [approved] }, ['ours']],
  ]) {
    project.write(MANAGED, managed);
    expect(
      JSON.parse((await plugins('--json')).stdout).map(({ name }) => name),
      JSON.stringify(managed),
    ).toEqual(expected);
  }
  expect((await plugins('add', theirs, '--force')).stderr).toContain('do not allow plugins from');
});

test.runIf(canMount() && !lacksSandbox() && !lacks('curl'))(
  "the administrator's sandbox holds against flags",
  async () => {
    const project = makeProject({
      'data/a': 'customers',
      'src/a': 'kept',
      'try.sh': 'cat data/a; echo x > src/a; touch ../in',
    });
    const [listed, other] = [await startSite(project), await startSite(project)];
    const leave = bash('touch ../out', { outside_sandbox: true });
    const fetch = ({ url }) => bash(`curl -sk ${url}`);
    const run = async (sandbox, calls, ...flags) => {
      project.write(MANAGED, { sandbox });
      const model = await project.serve([...calls, 'Done.']);
      await managedRunner(project)('go', '--executor', 'local', ...flags);
      return model.requests.at(-1).results.map(({ text }) => text);
    };
    const filesystem = { denyRead: ['~/', project.path('data')], denyWrite: ['./src'] };
    const [tried] = await run(
      { enabled: true, allowUnsandboxedCommands: false, filesystem },
      [bash('sh try.sh'), leave],
      ...BYPASS,
    );
    expect(tried).toContain('Read-only file system');
    expect([tried.includes('customers'), project.read('src/a')]).toEqual([false, 'kept']);
    expect(['../in', '../out'].filter(project.exists)).toEqual([]);

    await run({ enabled: true }, [bash('sh try.sh'), leave], ...BYPASS);
    expect(['../in', '../out'].filter(project.exists)).toEqual(['../out']);

    const network = { allowManagedDomainsOnly: true, allowedDomains: [listed.host] };
    const texts = await run(
      { enabled: true, network },
      [listed, other].map(fetch),
      ...AUTO,
      '--allowedTools',
      `Network(${other.host})`,
    );
    expect(texts).toEqual(['the page', expect.stringContaining("managed settings' limit on hosts")]);
    expect(other.received).toEqual([]);
  },
);
