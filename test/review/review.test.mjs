import { chmodSync, statSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lacks } from '../support/machine.mjs';
import { call, makeProject } from '../support/project.mjs';
import { shell } from '../undo/tree.mjs';

const finding = (path, line) => ({ path, line, problem: 'It subtracts', failure: 'add(1, 2) gives -1' });
const holds = call('submit_verdicts', { verdicts: [{ number: 1, holds: true, reason: 'It does.' }] });

/** Sends a review command, and resolves to its answer. */
const asking = (agent) => (command) =>
  new Promise((resolve) => {
    const stop = agent.subscribe((event) => event.type === 'changes' && resolve(event, stop()));
    agent.send({ of: { scope: 'branch' }, ...command });
  });

test('the reviewer runs on its own model, changes nothing, sees no secret, and must name a real line', async () => {
  const settings = { reviewModel: 'anthropic/claude-haiku-4-5', permissions: { deny: ['Read(private.txt)'] } };
  const project = makeProject({ 'add.js': 'a + b\n', '~/.tongs/settings.json': settings }, { git: true });
  const changes = { 'add.js': 'a - b\n', '.env': 'NAME=hidden-value\n', 'private.txt': 'denied-text\n' };
  for (const [path, text] of Object.entries(changes)) project.write(path, text);
  const model = await project.serve([
    { calls: [call('write', { file_path: 'x', content: '' }), call('bash', { command: 'touch y' })] },
    call('submit_findings', { findings: [finding('add.js', 90), finding('other.js', 1)] }),
    call('submit_findings', { findings: [finding('add.js', 1)] }),
    holds,
  ]);
  const { code, stdout } = await project.run(['-p', '/review the sums', '--permission-mode', 'bypassPermissions']);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/1 finding in 1 file of this branch.*`add.js:1` It subtracts.*Not reviewed/s),
  ]);
  expect(project.exists('x') || project.exists('y')).toBe(false);
  expect(model.requests[0].text).toMatch(/the sums.*1\t\+a - b/s);
  expect(model.requests[2].text).toMatch(/add.js has no line 90.*other.js is no part of the change/s);
  for (const request of model.requests) {
    expect(request.body.model).toContain('haiku');
    expect(request.text).not.toMatch(/hidden-value|denied-text/);
  }
});

test('/review-pr reviews what gh gives, and says when gh fails', async () => {
  const patch = 'diff --git a/far.js b/far.js\n--- a/far.js\n+++ b/far.js\n@@ -7 +7 @@\n-a + b\n+a - b\n';
  const gh = `#!/bin/sh\ncase "$*" in "pr view -- 12") echo Faster sums;; "pr diff "*" 12") cat ~/patch;; *) echo not found >&2; exit 1;; esac\n`;
  const project = makeProject({ '~/bin/gh': gh, '~/patch': patch }, { git: true });
  chmodSync(project.path('~/bin/gh'), 0o755);
  project.env.PATH = `${project.path('~/bin')}:${project.env.PATH}`;
  const model = await project.serve([call('submit_findings', { findings: [finding('far.js', 7)] }), holds]);
  expect((await project.run(['-p', '/review-pr #12'])).stdout).toContain('`far.js:7` It subtracts');
  expect(model.requests[0].text).toMatch(/Faster sums.*7\t\+a - b/s);
  expect(await project.run(['-p', '/review-pr 13'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not found'),
  });
  expect((await project.run(['-p', '/review-pr'])).stdout).toBe('This branch has no changes.\n');
});

test('a branch is shown from where it left its base, and a deleted script comes back as one', async () => {
  const project = makeProject({ 'a.txt': 'a\n', 'run.sh': 'run\n' }, { git: true });
  chmodSync(project.path('run.sh'), 0o755);
  project.git('commit', '-qam', 'Mode');
  project.git('checkout', '-qb', 'feature');
  project.git('rm', '-q', 'run.sh');
  project.git('commit', '-qm', 'Drop');
  project.write('é "x".txt', 'x\n');
  await project.serve([]);
  const ask = asking(project.agent());
  const { files } = await ask({ type: 'get_changes' });
  expect(files.map(({ path, change }) => `${change} ${path}`)).toEqual(['delete run.sh', 'create é "x".txt']);
  expect(await ask({ type: 'revert', ...files[0], hunk: 0 })).toMatchObject({ done: 'revert' });
  expect(statSync(project.path('run.sh')).mode & 0o777).toBe(0o755);
  const { notice } = await ask({ type: 'get_changes', of: { scope: 'branch', base: '--help' } });
  expect(notice).toContain('no commit in common');
});

test('reverting every hunk, in any order, gives the old bytes, and bringing them back the new', async () => {
  const encodings = {
    plain: (text) => Buffer.from(text),
    marked: (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`),
    wide: (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
    latin: (text) => Buffer.from(text, 'latin1'),
  };
  const lines = Array.from({ length: 60 }, (_, at) => `é${at}`);
  const project = makeProject(
    Object.fromEntries(Object.entries(encodings).map(([name, encode]) => [name, encode(lines.join('\n'))])),
    { git: true },
  );
  await project.serve([]);
  const ask = asking(project.agent());
  const edits = fc.array(
    fc.tuple(fc.nat(60), fc.nat(2), fc.array(fc.constantFrom('x', ''), { minLength: 1, maxLength: 2 })),
    { minLength: 2, maxLength: 5 },
  );
  const property = fc.asyncProperty(
    fc.constantFrom(...Object.keys(encodings)),
    edits,
    fc.nat(),
    async (path, splices, pick) => {
      const [before, after] = [
        lines,
        splices.reduce((all, [at, cut, added]) => all.toSpliced(at, cut, ...added), lines),
      ].map((all) => encodings[path](all.join('\n')));
      project.write(path, after);
      let reverts = 0;
      for (let { files } = await ask({ type: 'get_changes' }); files.length && reverts < 9; reverts++)
        ({ files } = await ask({ type: 'revert', ...files[0], hunk: pick % files[0].hunks.length }));
      expect(project.read(path, null)).toEqual(before);
      while (reverts--) await ask({ type: 'unrevert' });
      expect(project.read(path, null)).toEqual(after);
      project.write(path, before);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 12 });
});

test.for([
  ['a link', 'ln -s one f', 'ln -sf two f'],
  ['a script that became a link', 'echo 1 > f; chmod 755 f', 'ln -sf two f'],
  ['a large file', 'truncate -s 33M f; chmod 600 f', 'echo more >> f'],
  [
    'a filtered file',
    `git config filter.x.clean rev; git config filter.x.smudge rev; echo 'f filter=x' > .gitattributes; echo 12 > f`,
    'echo 34 > f',
  ],
  ['a file in Git LFS', 'git lfs install --local; git lfs track f; echo 1 > f', 'echo 2 > f', 'git-lfs'],
])(
  'on a branch, %s is reverted to what a checkout writes, and comes back',
  async ([, setUp, change, needs], { skip }) => {
    skip(!!needs && lacks(needs));
    const project = makeProject({}, { git: true });
    const state = () => `${shell(project, 'ls -l f | cut -c-10; readlink f || cksum f')}`;
    shell(project, `${setUp}; git add -A; git commit -qm f`);
    const before = state();
    shell(project, change);
    const after = state();
    await project.serve([]);
    const ask = asking(project.agent());
    const { files } = await ask({ type: 'get_changes' });
    expect(await ask({ type: 'revert', ...files[0] })).toMatchObject({ done: 'revert', files: [] });
    expect(state()).toBe(before);
    await ask({ type: 'unrevert' });
    expect(state()).toBe(after);
  },
);
