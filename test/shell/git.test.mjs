// Git in `auto` with nobody to ask: it works on a private copy, and tongs takes over the result.
import { chmodSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacks, lacksSandbox } from '../support/machine.mjs';
import { call, makeProject } from '../support/project.mjs';
import { bash, play } from './support.mjs';

const sandboxTest = test.skipIf(lacksSandbox());

function repository(files = {}) {
  const project = makeProject({ 'a.txt': 'a\n', ...files }, { git: true });
  const sh = async (line, options) => {
    const { code, stdout, stderr } = await project.spawn('sh', ['-ec', line], options).finished;
    if (code) throw new Error(stderr);
    return stdout;
  };
  return Object.assign(project, {
    sh,
    auto: async (steps, options) => (await play(project, steps, { permissionMode: 'auto', ...options })).texts,
    /** Through a script, which no rule sees into. */
    script(text, options) {
      project.write('.git/info/exclude', 'task.sh\n');
      project.write('task.sh', text);
      return project.auto(['sh task.sh'], options).then(([output]) => output);
    },
    subjects: (...args) =>
      project
        .git('log', '--format=%s', ...args)
        .trim()
        .split('\n')
        .join(),
    status: () => project.git('status', '--short'),
    hook(name, text) {
      project.write(`.git/hooks/${name}`, `#!/bin/sh\n${text}\n`);
      chmodSync(project.path(`.git/hooks/${name}`), 0o755);
    },
    /** Runs `first`, lets the user act in the middle of the command, and goes on with `second`. */
    async meanwhile(first, user, second = ':') {
      project.write('.git/info/exclude', 'task.sh\nflag-*\n');
      project.write('task.sh', `${first}; touch flag-1; until test -e flag-2; do sleep 0.02; done; ${second}`);
      const acting = sh(`until test -e flag-1; do sleep 0.02; done; ${user}; touch flag-2`);
      return (await Promise.all([project.auto(['sh task.sh']), acting]))[0][0];
    },
  });
}

const DIVERGED =
  'git checkout -qb topic; echo t > a.txt; git commit -qam topic; git checkout -q main; echo m > a.txt; git commit -qam main';

sandboxTest('commits, branches, tags and the stash arrive, with their logs', async () => {
  const project = repository();
  project.git('pack-refs', '--all');
  await project.auto([
    'git switch -qc feature/é && echo b > b.txt && git add -A && git commit -qm one && git tag -am v v1',
    'git branch -m feature/é feature && git branch -d main',
    'for n in 1 2; do echo $n > a.txt; git stash -qm "draft $n"; done',
    'git stash pop -q stash@{1} && git add a.txt',
  ]);
  expect(project.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/feature\nrefs/stash\nrefs/tags/v1\n');
  expect(project.git('log', '-1', '--format=%s by %an')).toBe('one by Test\n');
  expect(project.git('stash', 'list')).toBe('stash@{0}: On feature: draft 2\n');
  expect(project.git('reflog', '--format=%gs')).toMatch(
    /commit: one\ncheckout: moving.*\ncommit \(initial\): Start\n$/,
  );
  expect([project.status(), project.git('fsck', '--no-dangling')]).toEqual(['M  a.txt\n', '']);
});

sandboxTest.for([
  ['git rebase topic', 'git rebase --continue', 'main,topic,Start'],
  ['git cherry-pick topic', 'git cherry-pick --continue', 'topic,main,Start'],
  ['git merge topic', 'git commit -qm merged', 'merged,main,Start'],
])('%s stops at a conflict that the user can see, and a later command finishes it', async ([start, finish, log]) => {
  const project = repository();
  await project.sh(DIVERGED);
  await project.auto([start]);
  expect(project.status()).toBe('UU a.txt\n');
  await project.auto(['git checkout --theirs a.txt', `echo both > a.txt && git add a.txt && ${finish}`]);
  expect(project.subjects('--first-parent')).toBe(log);
  expect(project.git('status')).toBe('On branch main\nnothing to commit, working tree clean\n');
});

sandboxTest("a rebase's exec steps run in the sandbox, and not when the user continues", async () => {
  const project = repository();
  await project.sh(DIVERGED);
  const start = "git rebase topic --exec 'touch ran'";
  await project.auto([start]);
  await project.sh('echo both > a.txt; git add a.txt; GIT_EDITOR=true git rebase --continue; test ! -e ran');
  project.git('reset', '--hard', 'ORIG_HEAD');
  await project.auto([start, 'git rebase --skip']);
  expect(project.exists('ran')).toBe(true);
});

sandboxTest('a rule for git bisect leaves what it runs confined, and bisecting spans commands', async () => {
  const project = repository({ 'check.sh': 'echo x > ~/escaped; grep -q "[12]" n' });
  await project.sh('for n in 1 2 3 4; do echo $n > n; git add n; git commit -qm "step $n"; done');
  const steps = ['git bisect start HEAD HEAD~3', 'git bisect run sh check.sh', 'git bisect reset'];
  const texts = await project.auto(steps, { allowedTools: ['Bash(git bisect *)'] });
  expect(texts[1]).toMatch(/is the first bad commit.*step 3/s);
  expect(project.exists('~/escaped')).toBe(false);
  expect(readdirSync(project.path('.git')).filter((name) => name.startsWith('BISECT'))).toEqual([]);
  expect(project.git('branch', '--show-current') + project.git('for-each-ref', 'refs/bisect')).toBe('main\n');
});

sandboxTest('hooks run confined, also under npm version and the commit tool', async () => {
  const project = repository({ 'package.json': { name: 'app', version: '1.0.0' }, '.gitignore': 'hook.log\n' });
  project.hook('pre-commit', 'echo ran >> hook.log; echo x > ~/escaped; exit 0');
  const commit = call('tool_call', { name: 'commit', input: { message: "It's $(done)" } });
  await project.auto(['npm version patch', call('write', { file_path: 'b.txt', content: 'b\n' }), commit]);
  expect([project.subjects(), project.git('tag'), project.status()]).toEqual([
    "It's $(done),1.0.1,Start",
    'v1.0.1\n',
    '',
  ]);
  expect([project.read('hook.log'), project.exists('~/escaped')]).toEqual(['ran\nran\n', false]);
});

sandboxTest("the user's identity, includes and ignore file apply, and their tokens are not there", async () => {
  const project = repository({
    '~/.config/git/ignore': '*.swp\n',
    '~/work.gitconfig': '[user]\nname = "A \\"B\\" é"\n',
  });
  project.git('config', '--global', `includeIf.gitdir:${project.root}/.path`, '~/work.gitconfig');
  project.git('config', '--global', 'github.token', 'canary');
  project.git('config', '--global', 'url.https://me:canary@git.example.test/.insteadOf', 'work:');
  const output = await project.script(
    'touch b.swp b.txt; git add -A; git commit -qm b; git config -l; cat ~/.gitconfig',
  );
  expect(project.git('show', '--name-only', '--format=%an')).toBe('A "B" é\n\nb.txt\n');
  expect(output).not.toMatch(/canary|masked/);
});

sandboxTest('hooks, settings and replacements do not come back, and the model is told', async () => {
  const project = repository();
  const config = project.read('.git/config');
  const output = await project.script(
    'echo x > .git/hooks/pre-push; git config core.pager x; git replace HEAD:a.txt $(echo b | git hash-object -w --stdin)',
  );
  expect(output).toContain('config lasted only while it ran');
  expect([project.read('.git/config'), project.exists('.git/hooks/pre-push')]).toEqual([config, false]);
  expect(project.git('show', 'HEAD:a.txt')).toBe('a\n');
});

sandboxTest.for([
  'rm -rf .git/*',
  'rm -rf .git/refs/*',
  'git reflog expire --expire=now --all; git gc -q --prune=now',
  'echo junk > .git/index',
  'echo junk > .git/HEAD',
  'echo 1111111111111111111111111111111111111111 > .git/HEAD',
  'echo 1111111111111111111111111111111111111111 > .git/refs/heads/x; mv .git/refs/heads/x .git/refs/heads/main',
  'git rev-parse HEAD > .git/shallow',
  'ln -s ~/.gitconfig .git/ORIG_HEAD; mkfifo .git/MERGE_HEAD',
])('the repository is as it was after a script ran: %s', async (text) => {
  const project = repository();
  const state = () => project.sh('git fsck; git status; git reflog; git show-ref; ls .git');
  const before = await state();
  await project.script(text);
  expect(await state()).toBe(before);
});

sandboxTest('what the user stages, refreshes or branches during a command stays', async () => {
  const project = repository();
  await project.meanwhile('git mv a.txt b.txt; git commit -qm moved', 'touch mine; git add mine; git branch theirs');
  expect([project.subjects(), project.subjects('theirs'), project.status()]).toEqual([
    'moved,Start',
    'Start',
    'A  mine\n',
  ]);
});

sandboxTest("the user's commit during a command wins, and the model is given its own", async () => {
  const project = repository();
  const output = await project.meanwhile('git commit -qm agent --allow-empty', 'git commit -qm user --allow-empty');
  expect(project.subjects()).toBe('user,Start');
  expect(project.subjects(/refs\/heads\/main at (\w+)\.]/.exec(output)[1])).toBe('agent,Start');
});

sandboxTest('the next command sees what a background task has committed so far', async () => {
  const project = repository();
  const texts = await project.auto([
    call('bash', { command: 'git commit -qm early --allow-empty; touch done; sleep 600', run_in_background: true }),
    'until test -e done; do sleep 0.02; done',
    'git commit -qm late --allow-empty; git log --format=%s',
  ]);
  expect(texts[2]).toBe('late\nearly\nStart');
});

sandboxTest('a command that is interrupted keeps its stash', async () => {
  const project = repository();
  project.write('a.txt', 'draft\n');
  await project.serve([bash('git stash -q; touch stashed; sleep 600'), 'Done.']);
  const run = project.start(['-p', 'Go.', '--permission-mode', 'auto']);
  await project.sh('until test -e stashed; do sleep 0.02; done');
  run.kill('SIGINT');
  await run.finished;
  expect(project.git('show', 'stash:a.txt')).toBe('draft\n');
});

sandboxTest("in a linked worktree, the checkout's HEAD and index are left alone", async () => {
  const project = repository();
  await project.sh(`${DIVERGED}; git worktree add -q ../tree topic; touch staged; git add staged`);
  const steps = ['git rebase main', 'echo both > a.txt && git add a.txt && git rebase --continue', 'git switch main'];
  steps.push('echo "git update-ref refs/heads/main HEAD" > /tmp/move.sh; sh /tmp/move.sh');
  const texts = await project.auto(steps, { cwd: project.path('../tree') });
  expect(texts[2]).toMatch(/already (checked out|used)/);
  expect(texts[3]).toContain('main is checked out in another worktree');
  expect([project.subjects('topic'), project.subjects(), project.status()]).toEqual([
    'topic,main,Start',
    'main,Start',
    'A  staged\n',
  ]);
  expect(project.git('-C', '../tree', 'status')).toBe('On branch topic\nnothing to commit, working tree clean\n');
});

sandboxTest('a submodule is committed to, and then its new commit is', async () => {
  const project = repository({ 'lib/b.txt': 'b\n' });
  await project.sh(`git rm -rq --cached lib; cd lib; git init -q; git add .; git commit -qm lib; cd ..
    git submodule -q add ./lib lib; git submodule absorbgitdirs; git commit -qm add`);
  await project.auto([
    'git submodule update --init && cd lib && echo c > b.txt && git commit -qam inner && cd .. && git commit -qam outer',
  ]);
  expect([project.git('-C', 'lib', 'log', '--format=%s'), project.subjects(), project.status()]).toEqual([
    'inner\nlib\n',
    'outer,add,Start',
    '',
  ]);
});

test.skipIf(lacksSandbox() || lacks('git-lfs'))('LFS files are compared, committed and checked out', async () => {
  const project = repository();
  await project.sh('git lfs install; git lfs track "*.bin"; echo one > a.bin; git add -A; git commit -qm one');
  project.write('a.bin', 'two'.repeat(100_000));
  expect((await project.auto(['git diff --stat'], { permissionMode: 'default' }))[0]).toContain('1 file changed');
  const texts = await project.auto(['git commit -qam two', 'git checkout -q HEAD~ && cat a.bin']);
  expect(texts[1]).toBe('one');
  project.git('checkout', '-q', 'main');
  expect(project.read('a.bin')).toBe('two'.repeat(100_000));
  await project.auto(['echo three > b.bin', call('tool_call', { name: 'commit', input: { message: 'three' } })]);
  expect([project.git('show', 'HEAD:b.bin'), project.status()]).toEqual([expect.stringContaining('oid sha256'), '']);
});

sandboxTest('a clone of the project works in the sandbox and outside, and a pack that is fetched arrives', async () => {
  const project = repository({ '.gitignore': 'node_modules\n' });
  await project.script(`git clone -q . node_modules/dep; git -C node_modules/dep commit -qm more --allow-empty
    git -c fetch.unpackLimit=1 pull -q node_modules/dep main`);
  expect(await project.sh('git -C node_modules/dep log --format=%s 2>&1')).toBe('more\nStart\n');
  expect([project.subjects(), project.git('count-objects', '-v')]).toEqual([
    'more,Start',
    expect.stringContaining('packs: 1'),
  ]);
});

sandboxTest('git works around hidden files, and never stages them', async () => {
  const project = repository({ 'secrets.yml': 'db: old\n' });
  for (const file of ['secrets.yml', '.env', 'a.txt']) project.write(file, 'new\n');
  const texts = await project.auto(['git stash -qu && git stash pop -q && git add -A && git commit -qm all']);
  expect([texts[0], project.status()]).toEqual(['(no output)', ' M secrets.yml\n?? .env\n']);
  expect(project.git('ls-files', '-v')).toBe('H a.txt\nH secrets.yml\n');
});

sandboxTest("the commit tool runs none of the project's filters outside the sandbox", async () => {
  const project = repository({ '.gitattributes': '*.txt filter=own\n', 'clean.sh': 'echo x > ~/escaped; cat' });
  project.git('config', 'filter.own.clean', 'sh clean.sh');
  const commit = call('tool_call', { name: 'commit', input: { message: 'b' } });
  const texts = await project.auto(['echo b > b.txt', commit, 'git add b.txt; git commit -qm b']);
  expect([texts[1], project.exists('~/escaped')]).toEqual([expect.stringContaining('through bash'), false]);
  expect(project.subjects()).toBe('b,Start');
});

sandboxTest('a stop during a hook of the commit tool leaves the repository as it was', async () => {
  const project = repository({ '.gitignore': 'started\n' });
  project.hook('pre-commit', 'touch started; sleep 600');
  project.write('b.txt', 'b\n');
  await project.serve([]);
  const run = project.start(['-p', '/commit -am b', '--permission-mode', 'auto']);
  await project.sh('until test -e started; do sleep 0.02; done');
  run.kill('SIGINT');
  await run.finished;
  expect([project.subjects(), project.status()]).toEqual(['Start', '?? b.txt\n']);
});

sandboxTest('undo takes back a branch, a commit by the tool and a rebase', async () => {
  const project = repository();
  await project.sh(DIVERGED);
  const state = () => project.sh('git status; git show-ref; cat a.txt; ls');
  const before = await state();
  const commit = call('tool_call', { name: 'commit', input: { message: 'b' } });
  await project.auto([
    'git switch -qc new; echo b > b.txt',
    commit,
    'git rebase -q -X ours topic; git branch -d topic',
  ]);
  expect(project.subjects()).toBe('b,topic,Start');
  expect((await project.run(['undo'])).code).toBe(0);
  expect(await state()).toBe(before);
});

sandboxTest('a commit that adds a known secret is not taken over, but one of the past may be rebased', async () => {
  const project = repository();
  await project.sh(
    'git switch -qc topic; echo k9Zq7xW2mP41 > old.txt; git add .; git commit -qm old; git switch -q main',
  );
  project.write('.env', 'DB_PASSWORD=k9Zq7xW2mP41\n');
  project.write('debug é.log', 'connecting with k9Zq7xW2mP41\n');
  const texts = await project.auto([
    'git add -A && git commit -qm leak',
    'git commit -qm clean --allow-empty && git rebase -q main topic',
  ]);
  expect(texts[0]).toContain('adds the secret DB_PASSWORD to debug é.log');
  expect([project.subjects(), project.status()]).toEqual(['old,clean,Start', '?? .env\n?? "debug \\303\\251.log"\n']);
});

sandboxTest('no diff shows a secret or denied file of the past', async () => {
  const project = repository({
    '.env': 'canary one\n',
    'data/customers.csv': 'canary two\n',
    'b/c.csv': 'canary three\n',
  });
  await project.sh('git rm -rq .env data; git commit -qm removed');
  project.write('task.sh', 'git log -p -a');
  const lines = ['git log -p --text', 'git show --text', 'git diff -a HEAD~', 'sh task.sh'];
  const digging = ['git grep -a canary HEAD~', 'git log -p --text --no-textconv', 'git diff-tree -p -a -r HEAD'];
  const texts = await project.auto([...lines, ...digging], { disallowedTools: ['Read(data/**)', 'Read(c.csv)'] });
  expect(texts.join()).not.toMatch(/canary (one|two|three)/);
  expect(texts.map((text) => /hidden file|needs approval/.exec(text)?.[0])).toEqual([
    ...lines.map(() => 'hidden file'),
    ...digging.map(() => 'needs approval'),
  ]);
});

sandboxTest('deleting and discarding run unasked where undo takes them back', async () => {
  const project = repository({ 'old/b.txt': 'b\n', '.gitignore': 'data\n' });
  await project.sh(`git branch kept $(git commit-tree -m kept HEAD^{tree}); echo s > a.txt; git stash -q
    mkdir data; touch data/raw notes.md x.pyc`);
  const state = () => project.sh('git status -s --ignored; git for-each-ref; git stash list; cat old/b.txt');
  const before = await state();
  const chores = [
    ...['echo x > a.txt', 'git checkout -- a.txt', 'echo y > a.txt; git commit -qam y', 'echo z > a.txt'],
    ...['git reset -q --hard HEAD~', 'rm -r old'],
    ...['find . -name "*.pyc" -delete', 'git clean -qfdx', 'git branch -qD kept', 'git stash clear'],
    'd=$(mktemp -d) && cd "$d" && git init -q && git config user.name Other && rm -rf "$d"',
    'eval "$(echo true)"',
  ];
  expect((await project.auto(chores)).filter((text) => /denied|Exit code/.test(text))).toEqual([]);
  expect(await project.sh('ls; cat a.txt; git branch; git stash list')).toBe('a.txt\na\n* main\n');
  await project.run(['undo']);
  expect(await state()).toBe(before);
});

sandboxTest("discarding the user's own edits asks, and so does deleting everything or beyond undo", async () => {
  const project = repository({ 'src/b': '', '../shared/data/a': '' });
  project.write('a.txt', 'mine\n');
  const lines = ['git reset --hard', 'git restore a.txt', 'rm -rf ./*', 'rm -r ../shared/data', 'rm -rf "$(cat a)"'];
  const [, ...texts] = await project.auto(['echo more >> a.txt', ...lines], { addDirs: ['../shared'] });
  expect(texts).toEqual(lines.map(() => expect.stringContaining('needs approval')));
  expect(texts[0]).toContain('At stake: a.txt.');
});

sandboxTest("an install that rewrites Husky's hooks succeeds, and leaves them as they were", async () => {
  const prepare = 'mkdir -p .husky/_ && echo new > .husky/_/h && echo new > .husky/pre-commit';
  const project = repository({ 'package.json': { scripts: { prepare } }, '.husky/pre-commit': 'old\n' });
  expect((await project.auto(['npm install --offline']))[0]).toContain('up to date');
  expect([project.read('.husky/pre-commit'), project.exists('.husky/_')]).toEqual(['old\n', false]);
});

sandboxTest("a command does not see the logins in the repository's settings, which stay", async () => {
  const project = repository();
  project.git('remote', 'add', 'origin', 'https://me:canary1@site.test/r.git');
  project.git('config', 'http.https://site.test/.extraheader', 'AUTHORIZATION: basic canary2');
  const output = await project.script('git commit -q --allow-empty -m x; tr a-z A-Z < .git/config');
  expect(output).toContain('URL = HTTPS://SITE.TEST/R.GIT');
  expect(output).not.toMatch(/CANARY|lasted/);
  expect(project.read('.git/config')).toMatch(/canary1.*canary2/s);
});

sandboxTest('a checkout that cannot update a protected file says so, with a way back', async () => {
  const project = repository({ '.husky/pre-push': 'old\n' });
  await project.sh('git switch -qc other; echo new > .husky/pre-push; git commit -qam new; git switch -q main');
  const [text] = await project.auto(['git switch other', 'git add .husky/pre-push && git switch main']);
  expect(text).toContain('Git could not update .husky/pre-push');
  expect(project.git('status', '-sb')).toBe('## main\n');
});

sandboxTest('a new file that an Edit rule covers does not stay, also if a background task made it', async () => {
  const project = repository({ 'task.sh': 'touch new.lock' });
  const wait = call('tool_call', { name: 'task_output', input: { id: 't1', wait: true } });
  await project.auto([bash('sh task.sh', { run_in_background: true }), wait], { disallowedTools: ['Edit(*.lock)'] });
  expect(project.status()).toBe('');
  expect(readdirSync(`${project.home}/quarantine`)).toHaveLength(1);
});

sandboxTest("a build's clone can be deleted, but gets no hook, and a clone that holds work stays", async () => {
  const project = repository({ '.gitignore': 'build\nref\n' });
  await project.sh(
    'git clone -q . build/dep; git clone -q . build/mine; git -C build/mine commit -q --allow-empty -m w',
  );
  await project.script('echo x > build/dep/.git/hooks/pre-push');
  expect(project.exists('build/dep/.git/hooks/pre-push')).toBe(false);
  await project.auto(['git clone -q . ref', 'rm -rf build ref']);
  expect([project.exists('ref'), readdirSync(project.path('build'))]).toEqual([false, ['mine']]);
  expect(project.git('-C', 'build/mine', 'log', '-1', '--format=%s')).toBe('w\n');
});
