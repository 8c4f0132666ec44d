import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, write } from '../support/play.mjs';
import { gated } from '../tui/start.mjs';
import { byTask, eventually, jobProject } from './support.mjs';

const AUTO = ['--permission-mode', 'auto'];
const TOY = fileURLToPath(new URL('../code/toy-server.mjs', import.meta.url));
const sandboxTest = test.skipIf(lacksSandbox());

sandboxTest(
  'in auto a job and its check are confined to its worktree, where git, language servers and undo work',
  async () => {
    const toy = { command: process.execPath, args: [TOY, 'pull'], extensions: ['toy'] };
    const files = { '.gitignore': '.env\n', '~/.tongs/settings.json': { languageServers: { toy } } };
    const project = await jobProject(
      [
        write('a.toy', 'BAD born\n'),
        () => write('try.sh', `cat .env ${project.root}/.env > seen; echo out > ${project.root}/escaped; true\n`),
        bash('sh try.sh; git add -A && git commit -qm Work'),
        'Done.',
      ],
      files,
    );
    project.write('.env', 'API_TOKEN=s3cr3t-value-0123456789\n');
    const id = await project.bg(
      'go',
      ...AUTO,
      '--trust',
      '--until',
      'sh try.sh && git log -1 --format=%s | grep -x Work',
    );
    await project.succeed('jobs', 'wait', id);
    const [{ folder, branch }] = await project.list();
    expect(project.model.requests.at(-1).text).toContain('cannot accept BAD born');
    expect(readFileSync(`${folder}/seen`, 'utf8')).not.toContain('s3cr3t');
    expect([project.git('status', '--short'), project.git('log', '-1', '--format=%s', branch)]).toEqual(['', 'Work\n']);

    await project.succeed('jobs', 'send', id, '/undo');
    await project.succeed('jobs', 'wait', id);
    expect(await project.list()).toMatchObject([{ files: 0 }]);
    await project.succeed('jobs', 'drop', id);
    expect(project.leftovers()).toEqual([]);
  },
);

sandboxTest('two jobs serve on the same port', async () => {
  const probe = createServer();
  await once(probe.listen(0, '127.0.0.1'), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  const { reply, release } = gated('Done.');
  const ask = bash(
    `until node -e "fetch('http://127.0.0.1:${port}').then((r) => r.text()).then(console.log)"; do sleep 0.1; done`,
  );
  const steps = (word) => [bash(`node s.cjs ${port} served-${word}`, { run_in_background: true }), ask, reply];
  const server = "require('http').createServer((_, out) => out.end(process.argv[3])).listen(process.argv[2]);";
  const project = await jobProject(byTask({ alpha: steps('alpha'), beta: steps('beta') }), { 's.cjs': server });
  const ids = [await project.bg('alpha', ...AUTO), await project.bg('beta', ...AUTO)];
  const answers = () => project.model.requests.flatMap(({ results }) => results[1]?.text.match(/served-\w+/) ?? []);
  await eventually(() => answers().sort()).toEqual(['served-alpha', 'served-beta']);
  release();
  for (const id of ids) await eventually(() => project.row(id)).toMatchObject({ state: 'done', owner: null });
});
