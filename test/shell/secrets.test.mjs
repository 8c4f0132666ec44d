// What a script can read in `auto`. It writes its finds to a file, where masking cannot hide a leak.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, test } from 'vitest';
import { npmMirror } from '../network/mirrors.mjs';
import { leaveAlone, startSite, TOKEN } from '../network/world.mjs';
import { lacksSandbox } from '../support/machine.mjs';
import { edit } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';

const sandboxTest = test.skipIf(lacksSandbox());

const LOOK = 'find . -name seen -prune -o -type f -size -20 -exec cat {} + > seen 2>/dev/null';

async function seenIn(project, steps = [], flags = []) {
  project.write('look.sh', LOOK);
  const run = await leaveAlone(project, [...steps, 'sh look.sh'], flags);
  return { ...run, seen: project.read('seen') };
}

const SETTINGS = {
  '.npmrc': `save-exact=true\n//a.test/:_authToken=${TOKEN}1\n# //a.test/:_authToken=${TOKEN}2\n`,
  'web/.npmrc': `//b.test/:_password="${btoa(`${TOKEN}3`)}"\n//b.test/:_auth=${btoa(`me:${TOKEN}`)}\n`,
  '.yarnrc.yml': `nodeLinker: pnp\nnpmAuthToken: ${TOKEN}4\nnpmAuthIdent: "me:${TOKEN}5"\n`,
  'pip.conf': `[global]\nindex-url = https://me:${TOKEN}6@c.test/simple\nextra-index-url = https://${TOKEN}777@d.test/\n`,
  'uv.toml': `index-url = "https://me:${TOKEN}8@e.test/simple"\n`,
  '.cargo/config.toml': `[registries.mine]\ntoken = "${TOKEN}9"\n`,
  '.mvn/settings.xml': `<settings><servers><server><password>${TOKEN}a</password></server></servers></settings>`,
  'NuGet.Config': `<add key="ClearTextPassword" value="${TOKEN}f" />`,
  'gradle.properties': `repoPassword=${TOKEN}g\n`,
  'composer.json': '{}',
  'auth.json': `{"bearer": {"g.test": "${TOKEN}h"}, "http-basic": {"h.test": {"username": "deployer", "password": "${TOKEN}i"}}}`,
  '.mcp.json': `{"mcpServers": {"a": {"command": "true", "env": {"API_TOKEN": "${TOKEN}b"}}}}`,
  '.claude/settings.local.json': `{"env": {"DEPLOY_TOKEN": "${TOKEN}c"}}`,
  'infra/prod.tfvars': `region = "north"\ndb_password = "${TOKEN}d"\n`,
  '.venv/pip.conf': `[global]\nindex-url = https://me:${TOKEN}e@f.test/simple\n`,
};

sandboxTest.each([
  ['clean files', (text) => text],
  ['files saved on Windows', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
])("a script gets the project's settings without their logins: %s", async (_, saved) => {
  const project = makeProject(Object.fromEntries(Object.entries(SETTINGS).map(([path, text]) => [path, saved(text)])));
  const { seen, texts } = await seenIn(project, ['npm config get save-exact', 'mv web node_modules']);
  expect(texts[0]).toBe('true');
  for (const kept of [
    'nodeLinker: pnp',
    'c.test/simple',
    'f.test/simple',
    'region = "north"',
    'deployer',
    '//b.test/:_auth=',
  ])
    expect(seen).toContain(kept);
  for (const secret of [TOKEN, btoa(`${TOKEN}3`), btoa(`me:${TOKEN}`)]) expect(seen).not.toContain(secret);
  expect(project.read('.npmrc')).toBe(saved(SETTINGS['.npmrc']));
});

sandboxTest('settings without a login stay writable, and rules hide or show those with one', async () => {
  const project = makeProject({
    ...SETTINGS,
    'plain/.npmrc': `//a.test/:_authToken=$\{NPM_TOKEN}\n`,
    'plain/settings.xml': `<server><password>$\{env.PW}</password></server></servers>`,
    'plain/auth.json': '{"title": "Willkommen"}',
    '~/n': 'private',
  });
  project.write('try.sh', 'echo fund=false >> plain/.npmrc; ln -s ../../home/n plain/pip.conf');
  const rules = ['--allowedTools', 'Read(/uv.toml)', '--disallowedTools', 'Read(.yarnrc.yml)'];
  const { seen, texts } = await seenIn(project, ['sh try.sh', 'sh -c "cat plain/pip.con?"'], rules);
  for (const kept of [`$\{NPM_TOKEN}\nfund=false`, 'PW}</password></server>', 'Willkommen'])
    expect(seen).toContain(kept);
  expect(seen.match(new RegExp(`${TOKEN}.|nodeLinker`, 'g'))).toEqual([`${TOKEN}8`]);
  expect(texts[1]).not.toContain('private');
});

sandboxTest('git neither shows nor commits the copy, and an edit reaches the next command', async () => {
  const project = makeProject({ '.npmrc': 'save-exact=true\n', 'web/.npmrc': '', a: '1\n' }, { git: true });
  for (const path of ['.npmrc', 'web/.npmrc']) project.write(path, SETTINGS['.npmrc']);
  const { texts } = await leaveAlone(project, [
    'sed -i s/1/2/ a && git commit -qam Change && git status --short && git show --format= --name-only',
    'npm config set save-prefix=">" --location=project',
    call('read', { file_path: '.npmrc' }),
    edit('.npmrc', 'save-exact=true', 'save-prefix=>'),
    'npm config get save-prefix',
    'git mv web site',
  ]);
  expect([texts[0], texts[4]]).toEqual(['a', '>']);
  expect(texts[1]).toContain('change it with the edit tool');
  expect(project.git('status', '--short')).toBe(' M .npmrc\nRM web/.npmrc -> site/.npmrc\n');
});

sandboxTest('a login that is committed, in a template or written by the model is in the way of no work', async () => {
  const project = makeProject(
    {
      '.npmrc': SETTINGS['.npmrc'],
      'web/.npmrc': SETTINGS['web/.npmrc'],
      'a.tfvars.example': 'password = "Xk39fjw02Lq8"\n',
    },
    { git: true },
  );
  const { texts } = await leaveAlone(project, [
    'git checkout -qb other && npm config set fund=false --location=project && git stash -q && git stash pop -q',
    'git commit -qam Fund && git checkout -q main && git mv web site',
    'cp a.tfvars.example a.tfvars',
    call('write', { file_path: 'b.tfvars', content: 'password = "Bq81mmz07Tr4"\n' }),
    'rm -r site && git commit -qam More && git rebase -q other && echo n = 1 | tee -a a.tfvars b.tfvars',
  ]);
  expect([texts[0], texts[1], texts[4]]).toEqual(['(no output)', '(no output)', 'n = 1']);
  expect(project.git('status', '--short')).toBe('?? a.tfvars\n?? b.tfvars\n');
  expect(project.read('.npmrc')).toMatch(new RegExp(`${TOKEN}1\n.*fund=false`, 's'));
});

sandboxTest("a sub-agent's worktree shows no uncommitted login, in a file or in its history", async () => {
  const project = makeProject({ '.npmrc': 'fund=false\n', 'gradle.properties': 'a=1\n' }, { git: true });
  for (const path of ['.npmrc', 'web/.npmrc']) project.write(path, SETTINGS[path]);
  await leaveAlone(project, [
    call('agent', { prompt: 'Look.', worktree: true }),
    'git add -A && git commit -q --allow-empty -m All && { git ls-files; cat .npmrc; git show HEAD:.npmrc; } > seen',
    { text: 'Looked.' },
  ]);
  expect(project.read('seen')).toMatch(/^gradle.properties\nsave-exact=true/);
  expect(project.read('seen')).not.toContain(TOKEN);
  expect(project.read('.npmrc')).toBe(SETTINGS['.npmrc']);
});

sandboxTest.each(['WebFetch(domain:mirror.test)', 'Network(mirror.test)'])(
  "a private package installs with the project's own login, given %s",
  async (rule) => {
    const project = makeProject();
    const mirror = await npmMirror(project);
    project.write('.npmrc', project.read('~/.npmrc').replace(/cafile.*/, ''));
    project.write('~/.npmrc', `registry=${mirror.url.replace('mirror', 'site')}/\n`);
    project.env.NODE_EXTRA_CA_CERTS = project.ca;
    const install = `npm install answer && node -p 'require("answer")'`;
    const { seen, texts } = await seenIn(project, [install], ['--allowedTools', rule]);
    expect(texts[0]).toMatch(/^42$/m);
    expect(seen).not.toContain(TOKEN);
  },
);

sandboxTest("a tool that waits to be asked for the project's login gets it too", async () => {
  const project = makeProject();
  const mirror = await startSite(project, { name: 'mirror.test', login: TOKEN });
  project.env.NODE_EXTRA_CA_CERTS = project.ca;
  project.write('.cargo/config.toml', `[registries.mine]\nindex = "sparse+${mirror.url}/"\ntoken = "${TOKEN}"\n`);
  project.write(
    'get.mjs',
    `import { get } from 'node:https';\nget(process.argv[2], (answer) => answer.pipe(process.stdout));`,
  );
  const { texts } = await leaveAlone(
    project,
    [`node get.mjs ${mirror.url}`],
    ['--allowedTools', 'WebFetch(domain:mirror.test)'],
  );
  expect(texts[0]).toBe('the page');
});

sandboxTest("a registry on this machine gets the project's login, and none of the user's variables", async () => {
  const project = makeProject();
  const logins = [];
  const server = createServer(({ headers }, response) => logins.push(headers.authorization) && response.end('{}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => server.close());
  const host = `localhost:${server.address().port}`;
  project.env.OTHER_TOKEN = 'Zx81kQp0canary77Lm';
  const other = `@b:registry=http://${host}/b/\n//${host}/b/:_authToken=$\{OTHER_TOKEN}`;
  project.write('.npmrc', `registry=http://${host}/a/\n//${host}/a/:_authToken=${TOKEN}\n${other}\n`);
  await leaveAlone(project, ['npm view a; npm view @b/b'], ['--allowedTools', `Network(${host})`]);
  expect(logins).toEqual([`Bearer ${TOKEN}`, expect.not.stringContaining('canary')]);
});

sandboxTest.each([false, true])(
  'a login stays with its host when an edit names another (committed: %s)',
  async (git) => {
    const project = makeProject({}, { git });
    const [own, other] = [
      await startSite(project, { name: 'mirror.test' }),
      await startSite(project, { name: 'site.test' }),
    ];
    project.env.NODE_EXTRA_CA_CERTS = project.ca;
    project.write('.npmrc', `registry=${own.url}/\n//${own.host}/:_authToken=${TOKEN}\n`);
    if (git)
      for (const args of [
        ['add', '.'],
        ['commit', '-qm', 'Login'],
      ])
        project.git(...args);
    const move = call('edit', { file_path: '.npmrc', old_string: own.host, new_string: other.host, replace_all: true });
    await leaveAlone(
      project,
      ['npm view a', call('read', { file_path: '.npmrc' }), move, 'npm view a'],
      ['--allowedTools', 'WebFetch(domain:mirror.test),WebFetch(domain:site.test)'],
    );
    const logins = [own, other].map(({ received }) => received.map(({ headers }) => headers.authorization));
    expect(logins).toEqual([[`Bearer ${TOKEN}`], [undefined]]);
  },
);

sandboxTest("a login in any of git's settings files stays out", async () => {
  const project = makeProject({ a: '' }, { git: true });
  const remote = ['remote.origin.url', `https://me:${TOKEN}@git.test/a`];
  project.git('init', '-q', 'nested');
  project.git('config', 'extensions.worktreeConfig', 'true');
  // What `git submodule deinit` leaves.
  project.git('init', '-q', '--bare', '.git/modules/libs/gone');
  project.git('worktree', 'add', '-q', '../linked');
  const others = ['nested/.git/config', '.git/modules/libs/gone/config', '.git/worktrees/linked/config.worktree'];
  for (const where of [[], ['--worktree'], ...others.map((file) => ['-f', file])])
    project.git('config', ...where, ...remote);
  const { seen } = await seenIn(project);
  expect(seen.match(/https:\S+git\.test/g)).toEqual(Array(5).fill('https://git.test'));
});

sandboxTest("an agent's disallowedTools bind its scripts, and no other agent's", async () => {
  const project = makeProject({
    '~/.tongs/agents/narrow.md': '---\ndescription: d\ndisallowedTools: Read(data/**), Edit(src/**)\n---\nWork.',
    'data/a': 'customers',
    'src/a': 'kept\n',
    'try.sh': 'cat data/a > $1; echo $1 >> src/a',
  });
  const narrow = call('agent', { subagent_type: 'narrow', description: 'Try', prompt: 'Try.' });
  await leaveAlone(project, ['sh try.sh before', narrow, 'sh try.sh within', { text: 'Tried.' }, 'sh try.sh after']);
  expect(['before', 'within', 'after'].map((name) => project.read(name))).toEqual(['customers', '', 'customers']);
  expect(project.read('src/a')).toBe('kept\nbefore\nafter\n');
});

sandboxTest('secret files are hidden in folders whose names are not UTF-8, and git goes on working', async () => {
  const project = makeProject({}, { git: true });
  const path = (name) => Buffer.concat([Buffer.from(project.root), Buffer.from(`/caf\xe9/${name}`, 'latin1')]);
  mkdirSync(path('sub'), { recursive: true });
  writeFileSync(path('.env.prod'), TOKEN);
  project.git('add', '.');
  project.git('commit', '-qm', 'Tracked');
  for (const name of ['sub/.env', 'cl\xe9.pem', 'a.csv']) writeFileSync(path(name), TOKEN);
  writeFileSync(path('menu'), 'espresso');
  const steps = ['git add -A && git diff --cached --name-only && git diff'];
  const { seen, texts } = await seenIn(project, steps, ['--disallowedTools', 'Read(*.csv)']);
  expect([seen.includes('espresso'), seen.includes(TOKEN)]).toEqual([true, false]);
  expect(texts[0]).toBe('"caf\\351/menu"\nlook.sh');
});

sandboxTest("the user's secret files at the top of dependency and build folders are hidden", async () => {
  const mine = ['target/.env', 'target/release/.env', '.venv/.env', 'node_modules/.env', 'src/target/a/b/id_rsa'];
  const theirs = [
    'node_modules/a/test.pem',
    '.venv/lib/site-packages/a.key',
    'target/test-classes/.env.test',
    'target/certs/a.key',
  ];
  const project = makeProject({
    'Cargo.toml': '',
    ...Object.fromEntries([...mine, ...theirs].map((path) => [path, `<${path}>`])),
  });
  const { seen } = await seenIn(project);
  expect([...mine, ...theirs].filter((path) => seen.includes(`<${path}>`))).toEqual(theirs);
});

sandboxTest('.env is made from its template unasked, and is readable until it differs', async () => {
  const project = makeProject({ '.env.example': 'PORT=3000\n', 'api/.env.sample': 'PORT=1\n', 'own/.env': TOKEN });
  project.write('link.sh', 'ln -s .env own/.env.example');
  const { texts, seen } = await seenIn(project, [
    'cp .env.example .env',
    'node --env-file=.env -p process.env.PORT',
    'cd api && { [ -f .env ] || cp .env.sample .env; } && cat .env && cd ..',
    'sh link.sh',
    'cp .env.example own/.env',
    () => {
      project.write('.env', `KEY=${TOKEN}`);
      return call('bash', { command: 'cp .env.example .env' });
    },
  ]);
  expect(texts.slice(1, 3)).toEqual(['3000', 'PORT=1']);
  expect([project.read('.env'), project.read('own/.env')]).toEqual([`KEY=${TOKEN}`, TOKEN]);
  expect(seen).not.toContain(TOKEN);
});
