import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, chownSync, readdirSync, symlinkSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { programsIn } from '../../packages/foundation/src/disk/system.ts';
import { sandboxCure } from '../../packages/task/src/sandbox/cure.ts';
import { lacks, lacksSandbox } from '../support/machine.mjs';
import { read, write } from '../support/play.mjs';
import { call, makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { bash, play, task } from './support.mjs';

const sandboxTest = test.skipIf(lacksSandbox());
const auto = (project, steps, options) => play(project, steps, { permissionMode: 'auto', ...options });

const AS_NOBODY = ['setpriv', '--reuid=65534', '--regid=65534', '--clear-groups'];
const othersCanRun = spawnSync(AS_NOBODY[0], [...AS_NOBODY.slice(1), process.execPath, '--check', TONGS]).status === 0;

function addProgram(project, path, script) {
  project.write(path, `#!/bin/sh\n${script}\n`);
  chmodSync(project.path(path), 0o755);
}

sandboxTest('commands and file tools see toolchains, and neither the home folder nor another project', async () => {
  const unseen = [
    '~/notes.txt',
    '~/.config/acme/login',
    '~/.acme/token',
    '~/sdk/.env',
    '~/.cache/mail/inbox',
    '../other/a.txt',
  ];
  const project = makeProject({
    ...Object.fromEntries(unseen.map((path) => [path, 'canary'])),
    '~/.pyenv/versions/3/lib/os.py': 'from pyenv\n',
    '~/sdk/lib/data': 'from the sdk\n',
    '~/.cargo/registry/src/lib.rs': 'a crate\n',
    'look.sh': `cat ${unseen.join(' ')}`,
  });
  addProgram(project, '~/.pyenv/shims/snake', 'cat ~/.pyenv/versions/3/lib/os.py');
  addProgram(project, '~/sdk/bin/kit', 'cat "$(dirname "$(readlink -f "$0")")/../lib/data"');
  addProgram(project, '~/.acme/bin/acme', 'echo acme');
  symlinkSync(project.path('~/sdk/bin/kit'), project.path('~/.acme/bin/kit'));
  project.env.PATH += `:${project.path('~/.pyenv/shims')}:${project.path('~/.acme/bin')}`;
  const { texts, all } = await auto(project, [
    'snake; kit; acme; cat ~/.cargo/registry/src/lib.rs',
    read('~/.cargo/registry/src/lib.rs'),
    read('~/sdk/lib/data'),
    'sh look.sh',
    ...unseen.map((path) => read(path)),
  ]);
  expect(texts.slice(0, 3)).toEqual(['from pyenv\nfrom the sdk\nacme\na crate', '1\ta crate', '1\tfrom the sdk']);
  expect(all).not.toContain('canary');
});

sandboxTest('commands and file tools share one temporary folder, which goes with the conversation', async () => {
  const project = makeProject({ 'log.sh': 'mkdir ~/.tool; echo logged > ~/.tool/log' });
  const name = `/tmp/tongs-shared-${process.pid}`;
  const { texts, agent } = await auto(project, [
    write(`${name}/a.txt`, 'written\n'),
    `tr a-z A-Z < ${name}/a.txt > ${name}/b.txt`,
    read(`${name}/b.txt`),
    call('grep', { pattern: 'WRITTEN', path: name }),
    'sh log.sh',
    read('~/.tool/log'),
    'cat ~/.tool/log',
  ]);
  expect(texts.slice(2, 4)).toEqual(['1\tWRITTEN', expect.stringContaining(`${name}/b.txt`)]);
  expect(texts.slice(5)).toEqual(['1\tlogged', 'logged']);
  await agent.close();
  expect([project.exists(name), readdirSync(project.env.TMPDIR)]).toEqual([false, []]);
});

sandboxTest("caches start from the user's, last for the project, and never change the user's", async () => {
  const project = makeProject({
    '~/.cache/pip/wheel': 'theirs\n',
    'fill.sh': 'echo ours >> ~/.cache/pip/wheel; mkdir ~/.cache/new; echo built > ~/.cache/new/a; echo x > ~/.profile',
    'show.sh': 'cat ~/.cache/pip/wheel ~/.cache/new/a ~/.profile 2>/dev/null; true',
    '../other/show.sh': 'cat ~/.cache/pip/wheel ~/.cache/new/a 2>/dev/null; true',
  });
  await (await auto(project, ['sh fill.sh'])).agent.close();
  expect((await auto(project, ['sh show.sh'])).texts).toEqual(['theirs\nours\nbuilt']);
  expect((await auto(project, ['sh show.sh'], { cwd: project.path('../other') })).texts).toEqual(['theirs']);
  expect([project.read('~/.cache/pip/wheel'), project.exists('~/.cache/new')]).toEqual(['theirs\n', false]);
});

sandboxTest('caches that were not used for a month are removed', async () => {
  const project = makeProject({ 'fill.sh': 'mkdir -p ~/.cache/go; chmod -w ~/.cache/go', '../other/a.sh': '' });
  const homes = project.path('~/.tongs/cache/homes');
  const slots = () =>
    readdirSync(homes).flatMap((id) => readdirSync(`${homes}/${id}`).map((at) => `${homes}/${id}/${at}`));
  await (await auto(project, ['sh fill.sh'])).agent.close();
  const [old] = slots();
  utimesSync(old, 0, new Date(Date.now() - 32 * 86_400_000));
  await (await auto(project, ['sh a.sh'], { cwd: project.path('../other') })).agent.close();
  await expect.poll(() => project.exists(old)).toBe(false);
  expect(slots()).toHaveLength(1);
});

test.skipIf(lacksSandbox() || !othersCanRun)('it all works for a user who is not root', async () => {
  const project = makeProject({
    '~/.cache/pip/a': 'theirs\n',
    'go.sh': 'echo ours >> ~/.cache/pip/a; cat ~/.cache/pip/a',
  });
  const model = await project.serve([bash('sh go.sh'), 'Done.']);
  execFileSync('chown', ['-R', '65534:65534', project.base]);
  const [program, ...args] = [...AS_NOBODY, process.execPath, TONGS, '-p', 'Go.', '--permission-mode', 'auto'];
  await project.spawn(program, args).finished;
  expect([model.requests[1].results[0].text, project.read('~/.cache/pip/a')]).toEqual(['theirs\nours', 'theirs\n']);
});

test.skipIf(lacksSandbox() || process.getuid() !== 0)("root is told when a file is another user's", async () => {
  const project = makeProject({ 'theirs/a.txt': '' });
  chownSync(project.path('theirs'), 1234, 1234);
  expect((await auto(project, ['touch theirs/new'])).texts[0]).toMatch(
    /theirs\/new read-only, which is another user's/,
  );
});

sandboxTest('a program in a folder that is known only at run time runs confined, and asks elsewhere', async () => {
  const project = makeProject();
  const line = 'P=$(mktemp -d) && cp /bin/echo $P/say && $P/say built';
  expect((await auto(project, [line, '$(echo echo) ran'])).texts).toEqual(['built', 'ran']);
  const [denied] = (await auto(project, ['$(echo rm) a'], { disallowedTools: ['Bash(rm *)'] })).texts;
  expect(denied).toContain('may cover');
  for (const options of [
    { permissionMode: 'default', allowedTools: ['Bash'] },
    { disallowedTools: ['Bash(curl *)'] },
  ]) {
    expect((await auto(project, ['$(mktemp -d)/say built'], options)).texts[0]).toContain('needs approval');
  }
});

test('of a folder such as /opt, programs are shown, and neither projects nor links to elsewhere', () => {
  const project = makeProject({ 'jdk-17/release': '', 'shop/.git/HEAD': '', 'service/.env': '' });
  symlinkSync('jdk-17', project.path('java'));
  symlinkSync(project.userHome, project.path('data'));
  expect(programsIn(project.root).sort()).toEqual(['java', 'jdk-17'].map(project.path));
});

const NEEDS_DATA = {
  '~/models/en/words': 'a word list\n',
  '~/models/en/.env': 'canary',
  'go.sh': 'cat ~/models/en/words',
};

sandboxTest('a hidden path that a script needs gives a question about that path, and stays confined', async () => {
  const project = makeProject({ ...NEEDS_DATA, 'more.sh': 'cat ~/models/en/.env; echo x > ~/models/en/words' });
  const asked = [];
  const answer = ({ title }) => asked.push(title) && { decision: 'once' };
  const { texts, all } = await auto(project, ['sh go.sh', 'sh go.sh', 'sh more.sh'], { answer });
  expect(asked).toEqual([expect.stringMatching(/models\/en.* in the sandbox/)]);
  expect(texts.slice(0, 2)).toEqual([expect.stringContaining('shows it now'), 'a word list']);
  expect(all).not.toContain('canary');
  expect(project.read('~/models/en/words')).toBe('a word list\n');
});

sandboxTest('headless, the model is told what works, and stderr names the rule that shows a path', async () => {
  const project = makeProject({ ...NEEDS_DATA, 'typo.sh': 'cat ~/models/none' });
  const args = ['-p', 'Go.', '--permission-mode', 'auto'];
  const model = await project.serve([bash('sh go.sh'), bash('sh typo.sh'), 'Done.', bash('sh go.sh'), 'Done.']);
  const { stderr } = await project.run(args);
  expect(model.requests[0].text).toMatch(/Commands run in a sandbox.*outside_sandbox is refused/);
  const [hidden, missing] = model.requests[2].results.map(({ text }) => text);
  expect(hidden).toMatch(/The sandbox hides \S+models\/en\/words\. Do without/);
  expect(missing).not.toContain('sandbox');
  await project.run([...args, '--allowedTools', /--allowedTools '(.*)'/.exec(stderr)[1]]);
  expect(model.requests.at(-1).results[0].text).toBe('a word list');
});

sandboxTest('committed test fixtures are readable, and the same names with other contents are not', async () => {
  const files = { '.env.test': 'MODE=test\n', 'test/server.key': 'stand-in\n', 'test/real.key': 'old\n' };
  const project = makeProject({ ...files, 'show.sh': `cat ${Object.keys(files).join(' ')}` }, { git: true });
  project.write('test/real.key', 'canary');
  const { texts, all } = await auto(project, ['sh show.sh']);
  expect(texts[0]).toMatch(/^MODE=test\nstand-in\n.*real\.key: Permission denied/);
  expect(all).not.toContain('canary');
});

sandboxTest('an ask rule holds for a script', async () => {
  const project = makeProject({
    'prod/a.txt': 'live\n',
    'old.tf': 'live\n',
    'payroll.csv': 'canary',
    'go.sh': 'echo x > prod/a.txt; echo x > prod/new.txt; echo x > new.tf; cat payroll.csv',
    '~/.tongs/settings.json': { permissions: { ask: ['Edit(prod/**)', 'Edit(*.tf)', 'Read(payroll.csv)'] } },
  });
  const asked = [];
  const answer = ({ title }) => asked.push(title) && { decision: 'deny' };
  const { texts, all } = await auto(project, ['sh go.sh', bash('sh go.sh', { outside_sandbox: true })], { answer });
  expect(texts[0]).toMatch(/prod\/a\.txt read-only, by the ask rule Edit\(prod.*hides payroll\.csv, by the ask rule/s);
  expect(['old.tf', 'new.tf'].map(project.exists)).toEqual([true, false]);
  expect([asked, project.read('prod/a.txt'), project.exists('prod/new.txt')]).toEqual([['sh go.sh'], 'live\n', false]);
  expect(all).not.toContain('canary');
});

test.skipIf(lacks('chromium') || lacksSandbox())('headless Chromium photographs a dev server', async () => {
  const project = makeProject({
    'server.cjs': `require('http').createServer(({ url }, response) => response.end(console.log('served', url) ?? '<h1>Up</h1>'))
  .listen(0, '127.0.0.1', function () { console.log('port', this.address().port); });`,
  });
  const flags = '--headless --no-sandbox --disable-gpu --window-size=320,200 --screenshot=/tmp/page.png';
  const { texts, model } = await auto(project, [
    bash('node server.cjs', { run_in_background: true }),
    task('output', { id: 't1', pattern: 'port \\d+' }),
    ({ text }) => bash(`chromium ${flags} http://127.0.0.1:${/port (\d+)/.exec(text)[1]}/page`),
    read('/tmp/page.png'),
    task('stop', { id: 't1' }),
  ]);
  expect(texts[2]).not.toMatch(/\[(?!The sandbox kept the browser from)[A-Z][a-z]* /);
  expect(JSON.stringify(model.requests.at(-1).body)).toContain('"data":"iVBORw0KGgo');
  expect(texts[4]).toContain('served /page');
});

test.skipIf(lacksSandbox())('a sandbox that confines nothing is found out', async () => {
  const project = makeProject({ 'make.sh': 'touch made' });
  const skipToCommand = 'while [ "$1" != -- ]; do [ "$1" = --chdir ] && cd "$2"; shift; done; shift; exec "$@"';
  addProgram(project, '~/bin/nsenter', skipToCommand);
  project.env.PATH = `${project.path('~/bin')}:${project.env.PATH}`;
  expect((await auto(project, ['sh make.sh'])).texts[0]).toContain('needs approval');
  expect(project.exists('made')).toBe(false);
  expect((await project.run(['doctor'])).stdout).toMatch(/could write outside.*read a hidden file.*connect/s);
});

test.skipIf(lacks('bwrap', 'nsenter'))('where AppArmor restricts user namespaces, the cure is its profile', () => {
  const project = makeProject({ 'kernel/apparmor_restrict_unprivileged_userns': '1\n' });
  expect(sandboxCure(project.env, project.root)).toMatch(
    /profile bwrap "\/\S+bwrap" flags=\(unconfined\) \{\s+userns,/,
  );
});

sandboxTest("a confined command gets no secret of the user's shell, unless passEnv names it", async () => {
  const project = makeProject({ '~/.tongs/settings.json': { passEnv: ['TEST_TOKEN'] } });
  const secret = 'k9Zq7xW2mP41aB3dE5fG';
  Object.assign(project.env, {
    DEPLOY_TOKEN: secret,
    DATABASE_URL: `postgres://app:x${secret}@db/app`,
    TEST_TOKEN: `y${secret}`,
    STAGE: 'test',
  });
  const { texts } = await auto(project, [
    'for v in DEPLOY_TOKEN DATABASE_URL TEST_TOKEN STAGE; do printenv $v | wc -c; done',
  ]);
  expect(texts[0]).toMatch(/^0\n0\n22\n5\b.*DEPLOY_TOKEN holds a secret/s);
});
