import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { lacksSandbox } from '../support/machine.mjs';
import { bash, edit, scriptedAgent } from '../support/play.mjs';
import { BYPASS, call, makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { contentsOf, shell } from './tree.mjs';

const FILES = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`src/${n}`, `old ${n}\n`]));
const RENAME = 'mv src lib; sed -i s/old/new/ lib/*';

/** Runs tongs, which gets the signal when it is halfway through putting files in their places. */
function interrupted(project, signal, args) {
  project.write(
    '../interrupt.cjs',
    `const fs = require('fs'), { renameSync } = fs; let count = 0;
     fs.renameSync = (from, to) => { if (/\\.new$/.test(from) && ++count === 10) process.kill(process.pid, '${signal}'); renameSync(from, to); };`,
  );
  return project.spawn(process.execPath, ['-r', project.path('../interrupt.cjs'), TONGS, ...args]).finished;
}

test('Ctrl+C in the middle of an undo leaves one state whole, and a kill is rolled back at the next start', async () => {
  const project = makeProject(FILES);
  const before = contentsOf(project.root);
  const agent = await scriptedAgent(project);
  await agent.play(bash(RENAME));
  const after = contentsOf(project.root);
  expect(await interrupted(project, 'SIGINT', ['undo'])).toMatchObject({ code: 0 });
  expect(contentsOf(project.root)).toEqual(before);

  expect(await interrupted(project, 'SIGKILL', ['redo'])).toMatchObject({ signal: 'SIGKILL' });
  expect(contentsOf(project.root)).not.toEqual(before);
  expect((await project.run(['-p', '/help'])).stderr).toContain('had been interrupted');
  expect(contentsOf(project.root)).toEqual(before);
  await project.run(['redo']);
  expect(contentsOf(project.root)).toEqual(after);
});

test('after a kill during a merge, the files are as before it', async () => {
  const project = makeProject(FILES, { git: true });
  const before = contentsOf(project.root);
  await project.serve([
    call('agent', { prompt: 'Work.', subagent_type: 'general', worktree: true }),
    bash(RENAME),
    'Done.',
  ]);
  expect(await interrupted(project, 'SIGKILL', ['-p', 'go', ...BYPASS])).toMatchObject({ signal: 'SIGKILL' });
  await project.run(['undo']);
  expect(contentsOf(project.root)).toEqual(before);
});

test('when a file cannot be written, undo changes nothing, exits with 1, and can be repeated', async () => {
  const project = makeProject({ a: 'first', large: randomBytes(3 * 2 ** 20) });
  const agent = await scriptedAgent(project);
  await agent.play(edit('a', 'first', 'second'));
  const before = contentsOf(project.root);
  await agent.play(bash('rm a large'));
  const limited = ['-c', 'ulimit -f 2000; exec "$@"', 'bash', process.execPath, TONGS, 'undo'];
  expect(await project.spawn('bash', limited).finished).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/Nothing was changed.*large/),
  });
  expect(contentsOf(project.root)).toEqual({});
  expect(await project.run(['undo'])).toMatchObject({ code: 0 });
  expect(contentsOf(project.root)).toEqual(before);
});

test('with a damaged store, undo changes nothing until it is told to do the rest', async () => {
  const project = makeProject({ a: 'first', b: 'second' }, { git: true });
  const oid = project.git('hash-object', 'a').trim();
  await (await scriptedAgent(project)).play(bash('echo x | tee a b'));
  project.write(`~/.tongs/checkpoints/objects/${oid.slice(0, 2)}/${oid.slice(2)}`, 'garbage');
  expect(await project.run(['undo'])).toMatchObject({ code: 1, stderr: expect.stringContaining('not restored: a') });
  expect(project.read('b')).toBe('x\n');
  await project.run(['undo', '--skip-conflicts']);
  expect([project.read('a'), project.read('b')]).toEqual(['x\n', 'second']);
});

test('an ordinary user can undo and redo a change in a read-only folder', async () => {
  const project = makeProject({ 'kept/a': 'old', 'gone/b': 'old' });
  shell(project, 'chmod 555 kept gone');
  const before = contentsOf(project.root);
  const command = 'chmod 755 kept gone; rm -r gone; echo new > kept/c; mkdir made; touch made/d; chmod 555 kept made';
  await (await scriptedAgent(project)).play(bash(command));
  const after = contentsOf(project.root);
  const asUser = process.getuid()
    ? []
    : ['setpriv', '--inh-caps=-all', '--bounding-set=-dac_override,-dac_read_search'];
  for (const [verb, state] of Object.entries({ undo: before, redo: after })) {
    expect(await project.spawn('env', [...asUser, process.execPath, TONGS, verb]).finished).toMatchObject({ code: 0 });
    expect(contentsOf(project.root)).toEqual(state);
  }
  shell(project, 'chmod 755 kept made');
});

test.skipIf(lacksSandbox()).for([
  ['the repository is deleted', 'rm -rf .git src', BYPASS],
  ['tongs is killed', 'sh remove.sh; sleep 600', ['--permission-mode', 'auto']],
])("a large repository's first snapshot leans on git's index, and is exact even if %s", async ([, command, flags]) => {
  const files = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`src/${`${n}`.padEnd(240, 'x')}`, `${n}`]));
  const special = {
    '.gitattributes': '* text=auto\nturned filter=turn\n',
    'src/crlf': 'a\r\nb\n',
    'src/turned': 'abc',
    'src/edited': 'old',
  };
  const project = makeProject({ ...files, ...special, 'remove.sh': 'rm -r src' });
  shell(
    project,
    'git init -q; git config filter.turn.clean "tr a-c x-z"; git add -A; echo -n new > src/edited; git commit -qm all',
  );
  const before = contentsOf(project.path('src'));
  await project.serve([bash(command), 'Done.']);
  const child = project.start(['-p', 'go', ...flags]);
  await expect.poll(() => project.exists('src')).toBe(false);
  if (command.includes('sleep')) child.kill('SIGKILL');
  await child.finished;
  await project.run(['undo']);
  expect(contentsOf(project.path('src'))).toEqual(before);
});

test('what the user deletes after tongs was killed stays deleted', async () => {
  const project = makeProject({ 'src/a': 'old', 'notes/b': 'old' });
  await project.serve([bash('rm src/a; sleep 600')]);
  const child = project.start(['-p', 'go', ...BYPASS]);
  await expect.poll(() => project.exists('src/a')).toBe(false);
  child.kill('SIGKILL');
  await child.finished;
  // A killed tongs counts as alive for a second after its last sign of life.
  await sleep(1100);
  rmSync(project.path('notes/b'));
  expect((await project.run(['undo'])).stdout).toContain('left alone: notes/b');
  expect(['src/a', 'notes/b'].map(project.exists)).toEqual([true, false]);
});

test("the store keeps only a request's first and last state, and warns if the newest request overfills it", async () => {
  const project = makeProject({
    note: 'precious',
    db: randomBytes(1.1 * 2 ** 20),
    '~/.tongs/settings.json': { undoStoreMegabytes: 6 },
  });
  const before = contentsOf(project.root);
  const agent = await scriptedAgent(project);
  const warnings = () =>
    agent
      .eventsOf('notice')
      .map(({ text }) => text)
      .join();
  await agent.play(bash('rm note'), ...Array.from({ length: 8 }, (_, n) => bash(`echo ${n} >> db`)));
  await agent.say('/undo');
  const store = project.path('~/.tongs/checkpoints/objects');
  expect(
    readdirSync(store, { recursive: true }).filter((name) => statSync(`${store}/${name}`).size > 2 ** 20),
  ).toHaveLength(2);
  expect([contentsOf(project.root), warnings()]).toEqual([before, '']);

  await agent.play(bash('rm note'), ...[1, 2, 3, 4, 5].map((n) => bash(`head -c 1500000 /dev/urandom > bulk${n}`)));
  await agent.say('/undo');
  expect(warnings()).toContain('overfill the undo store');
  expect(contentsOf(project.root)).toEqual(before);
  expect((await project.run(['doctor'])).stdout).toMatch(/storage +checkpoints, \d+\.\d MB: copies for undo/);
});
