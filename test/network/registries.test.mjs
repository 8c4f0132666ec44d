import { once } from 'node:events';
import { symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { makeProject } from '../support/project.mjs';
import { leaveAlone, TOKEN } from './world.mjs';

const SETTINGS = {
  '~/.npmrc': `; mine\nregistry = https://npm.test/\n@acme:registry=https://acme.test/npm/\n//acme.test/npm/:_authToken=${TOKEN}\n`,
  '~/.yarnrc.yml': `npmRegistryServer: "https://yarn.test"\nnpmAuthToken: ${TOKEN}\n`,
  '~/.config/pip/pip.conf': `[global]\nindex-url: https://me:${TOKEN}@pip.test/simple\nextra-index-url =\n  https://more.test/simple\n`,
  '~/.config/uv/uv.toml': `[[index]]\nurl = "https://me:${TOKEN}@uv.test/simple"\ndefault = true\n`,
  '~/.cargo/config.toml':
    '[source.crates-io]\nreplace-with = "mine"\n[registries.mine]\nindex = "sparse+https://cargo.test/"\n',
  '~/.cargo/credentials.toml': `[registries.mine]\ntoken = '${TOKEN}'\n`,
  '~/.config/go/env': 'GOPROXY=https://go.test,direct\nGOSUMDB=off\n',
  '~/.netrc': `machine go.test\n  login me\n  password ${TOKEN}\n`,
  '~/.m2/settings.xml': `<?xml version="1.0"?>\n<settings>\n<mirrors><mirror><id>a</id><mirrorOf>central</mirrorOf><url>\nhttps://maven.test/m\n</url></mirror></mirrors>\n<servers><server><id>a</id><username>me</username>\n<password>${TOKEN}</password></server></servers></settings>`,
};

const LISTED = [
  'npm: https://npm.test/',
  'npm: https://acme.test/npm/, with your login',
  'yarn: https://yarn.test/, with your login',
  'pip: https://pip.test/simple, with your login',
  'pip: https://more.test/simple',
  'uv: https://uv.test/simple, with your login',
  'cargo: https://cargo.test/, with your login',
  'go: https://go.test/, with your login',
  'maven: https://maven.test/m, with your login',
];

async function doctor(project) {
  const findings = JSON.parse(
    (await project.run(['doctor', '--json'], { env: { PATH: project.path('~/bin') } })).stdout,
  );
  return findings.filter(({ name }) => name === 'registries').map(({ detail }) => detail);
}

test.skipIf(lacksSandbox()).each([
  ['clean files', (text) => text],
  ['files saved on Windows', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n\r\n`],
])('doctor lists the registries of %s, and commands see them without the logins', async (_, saved) => {
  const project = makeProject(Object.fromEntries(Object.entries(SETTINGS).map(([path, text]) => [path, saved(text)])));
  project.write('.npmrc', 'registry=https://project.test/\n');
  expect(await doctor(project)).toEqual(LISTED);
  project.write('look.sh', `cat ${Object.keys(SETTINGS).join(' ')} > seen`);
  await leaveAlone(project, ['sh look.sh']);
  expect(project.read('seen').match(/\w+\.test/g).length).toBeGreaterThanOrEqual(LISTED.length);
  expect(project.read('seen')).not.toContain(TOKEN);
});

test('a broken file is named without its token, and costs only its own registries', async () => {
  const project = makeProject({ ...SETTINGS, '~/.cargo/credentials.toml': `[registries.mine\ntoken = "${TOKEN}"` });
  const listed = await doctor(project);
  expect(listed.slice(0, -1)).toEqual(LISTED.filter((line) => !line.startsWith('cargo')));
  expect(listed.at(-1)).toContain('Your settings for cargo');
  expect(listed.join()).not.toContain(TOKEN);
});

test('a tool as it comes is asked for its registry, and nothing connects', async () => {
  const project = makeProject({ '~/bin/.keep': '' });
  const npm = join(dirname(process.execPath), 'npm');
  for (const [name, program] of Object.entries({ npm, node: process.execPath }))
    symlinkSync(program, project.path(`~/bin/${name}`));
  let connections = 0;
  const proxy = createServer((socket) => ++connections && socket.destroy());
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  project.onCleanUp(() => proxy.close());
  project.env.HTTPS_PROXY = `http://127.0.0.1:${proxy.address().port}`;
  const own = (await project.spawn(npm, ['config', 'get', 'registry']).finished).stdout.trim();
  expect([await doctor(project), connections]).toEqual([[`npm: ${own}`], 0]);
});
