// Each scene prepares work of a size, and returns its time. Ten times the work should take at most ten times as long.
// Each has a new home, so the first start's compiling counts.
import { once } from 'node:events';
import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { elapsed } from './measure.mjs';
import { BYPASS, call, inScratch, many, manyFiles, playCalls, succeed } from './scenes.mjs';

export const title = 'A usual size and ten times that';

const AUTO = ['--permission-mode', 'auto'];
const bash = (command, more) => call('bash', { command, ...more });
const code = (lines, name = 'load') => many(lines, (i) => `const row${i} = ${i % 7 ? 'load' : name}(${i});\n`).join('');
const modules = (count, name) => manyFiles(count, (i) => [`lib/${i % 20}/m${i}.js`, code(30 + (i % 50), name)]);
const time = (scratch, ...args) => elapsed(() => succeed(scratch, args));
const waitFor = async (scratch, step, args = AUTO) => (await playCalls(scratch, [step], { args })).waits[0];

function commit(scratch, files) {
  for (const [path, content] of Object.entries(files)) scratch.write(path, content);
  scratch.git('add', '.');
  scratch.git('commit', '-qm', 'More');
}

/** A request that changes every seventh line. */
async function rename(scratch, files) {
  commit(scratch, files);
  await waitFor(scratch, bash("find lib -type f | xargs perl -pi -e 's/old/fresh/'"), BYPASS);
}

/** The model takes the steps in each conversation, and then says that it is done. */
const working = (scratch, ...steps) => scratch.serve(({ results }) => steps[results.length] ?? 'Done.');

async function listening(scratch) {
  const server = createServer((_, response) => response.end('{}'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  scratch.onCleanUp(() => server.close());
  return `127.0.0.1:${server.address().port}`;
}

const SCENES = {
  async '`undo` of 200 deleted files that git ignores'(scratch, size) {
    commit(scratch, { '.gitignore': 'data', ...manyFiles(size, (i) => [`data/${i}.csv`, `${i},1\n`.repeat(900)]) });
    await waitFor(scratch, bash('rm -r data'));
    return time(scratch, 'undo');
  },
  async '`undo` of 50 new branches'(scratch, size) {
    await waitFor(scratch, bash(`for n in $(seq ${size}); do git branch topic$n; done`));
    return time(scratch, 'undo');
  },
  async '`undo` of a request with 20 commands'(scratch, size) {
    const steps = many(size, (i) => bash(`echo ${i} | tee -a log > part${i}`));
    await playCalls(scratch, steps, { args: BYPASS });
    return time(scratch, 'undo');
  },
  async '`undo PATH` among 200 changed files'(scratch, size) {
    await rename(scratch, modules(size, 'old'));
    return time(scratch, 'undo', 'lib/3');
  },
  async '`diff` of 200 files'(scratch, size) {
    await rename(scratch, modules(size, 'old'));
    return time(scratch, 'diff');
  },
  async '`diff` of a file of 3000 lines'(scratch, size) {
    await rename(scratch, { 'lib/a.js': code(size, 'old') });
    return time(scratch, 'diff');
  },
  'a command that rewrites 3000 lines, with its counts'(scratch, size) {
    commit(scratch, { 'a.js': code(size) });
    return waitFor(scratch, bash('sort -r -o a.js a.js'));
  },
  async '`/commit` of 10000 lines, searched for secrets'(scratch, size) {
    await rename(scratch, { 'lib/a.js': 'old\n' });
    scratch.write('b.js', code(size));
    return time(scratch, '-p', '/commit --all -m More', ...BYPASS);
  },
  async '`/review` of 20 files'(scratch, size) {
    await rename(scratch, modules(size, 'old'));
    await scratch.serve(() => call('submit_findings', { findings: [] }));
    return time(scratch, '-p', '/review');
  },
  async '`/pr` of 20 files'(scratch, size) {
    scratch.write('~/bin/gh', '#!/bin/sh\necho https://git.example.test/pull/1\n');
    chmodSync(scratch.path('~/bin/gh'), 0o755);
    scratch.env.PATH = `${scratch.path('~/bin')}:${scratch.env.PATH}`;
    await rename(scratch, modules(size, 'old'));
    scratch.git('clone', '-q', '--bare', '.', '../origin');
    scratch.git('remote', 'add', '-f', 'origin', '../origin');
    const input = { title: 'Rename', body: 'Why.', message: 'Rename', branch: 'rename' };
    await working(scratch, call('tool_call', { name: 'pull_request', input }));
    return time(scratch, '-p', '/pr --all', ...BYPASS);
  },
  'a rebase of 10 commits in `auto`'(scratch, size) {
    for (let n = 0; n < size; n++) commit(scratch, { [`file${n}`]: code(n) });
    return waitFor(scratch, bash(`git rebase -f HEAD~${size}`));
  },
  async '20 connections from the sandbox to a port of the host'(scratch, size) {
    const host = await listening(scratch);
    const rule = ['--allowedTools', `Network(${host})`];
    return waitFor(scratch, bash(`curl -sf -H Connection:close 'http://${host}/[1-${size}]'`), [...AUTO, ...rule]);
  },
  async '3 background tasks, from their start to the exit'(scratch, size) {
    await working(scratch, { calls: many(size, (i) => bash(`seq ${i}000`, { run_in_background: true })) });
    return time(scratch, '-p', 'go', ...AUTO);
  },
  async 'a command that prints 300 secrets'(scratch, size) {
    scratch.write('values.log', many(size, (i) => `db${i}_password = "${crypto.randomUUID()}"\n`).join(''));
    return waitFor(scratch, bash('cat values.log'));
  },
  'an edit in 10000 lines of UTF-16'(scratch, size) {
    scratch.write('a.js', Buffer.from(`\ufeff${code(size)}`, 'utf16le'));
    const edit = call('edit', { file_path: 'a.js', old_string: 'row9 =', new_string: 'nine =' });
    const steps = [call('read', { file_path: 'a.js', limit: 20 }), edit];
    return playCalls(scratch, steps, { args: AUTO }).then(({ waits }) => waits[1]);
  },
  async '`--until` for 3 rounds, under a budget'(scratch, size) {
    await scratch.serve(({ index }) => (index % 2 ? 'Done.' : bash(`touch step${index / 2 + 1}`)));
    return time(scratch, '-p', 'go', '--until', `ls step* && test -e step${size}`, '--max-budget-usd', '9', ...BYPASS);
  },
  async '`--best-of` among 300 files, with two models'(scratch, size) {
    commit(scratch, modules(size));
    await working(scratch, bash('touch made'));
    return time(scratch, '-p', 'go', '--best-of', 'haiku,opus', '--until', 'test -e made', ...BYPASS);
  },
  async '`jobs merge` of 100 files that both sides changed'(scratch, size) {
    commit(scratch, modules(size, 'old'));
    await working(scratch, bash("perl -pi -e 's/old/fresh/' lib/*/*"));
    const id = (await succeed(scratch, ['--bg', 'go', ...BYPASS])).stdout.trim();
    await succeed(scratch, ['jobs', 'wait', id]);
    for (const [path, text] of Object.entries(modules(size, 'old')))
      scratch.write(path, text.replace('row3 ', 'mine '));
    return time(scratch, 'jobs', 'merge', id);
  },
  async "a local model's 500 lines of thought and a call, as text"(scratch, size) {
    const written = JSON.stringify({ name: 'write', arguments: { file_path: 'a.js', content: code(size) } });
    const text = `<think>${code(size)}</think><tool_call>${written}</tool_call>`;
    await scratch.serve(({ index }) => (index ? 'Done.' : { text, chunk: 8 }), { providers: ['ollama'] });
    const taken = await time(scratch, '-p', 'go', '--model', 'ollama/local:8b', '--context-window', '1000000', ...AUTO);
    return scratch.read('a.js') && taken;
  },
  async '`export` of 100 turns'(scratch, size) {
    commit(scratch, { 'a.js': code(size + 20) });
    await playCalls(
      scratch,
      many(size, (i) => call('read', { file_path: 'a.js', offset: i + 1, limit: 20 })),
    );
    return (await time(scratch, 'export')) + (await time(scratch, 'export', '--format', 'atif'));
  },
  async '10000 lines of piped input'(scratch, size) {
    await working(scratch);
    return elapsed(() => succeed(scratch, ['-p', 'go', '--context-window', '9000000'], { stdin: code(size) }));
  },
  async '20 calls, each with an `http` hook'(scratch, size) {
    const hooks = [{ type: 'http', url: `http://${await listening(scratch)}/` }];
    commit(scratch, { a: 'a\n', '~/.tongs/settings.json': { hooks: { PreToolUse: [{ hooks }] } } });
    await working(scratch, { calls: many(size, (i) => call('read', { file_path: 'a', limit: i + 1 })) });
    return time(scratch, '-p', 'go');
  },
  '`plugins add` from a marketplace of 50'(scratch, size) {
    const plugins = many(size, (i) => ({ name: `p${i}`, source: `./p${i}` }));
    const files = manyFiles(size, (i) => [`p${i}/commands/c.md`, code(20)]);
    commit(scratch, { ...files, '.claude-plugin/marketplace.json': { name: 'team', plugins } });
    return time(scratch, 'plugins', 'add', `p7@file://${scratch.root}`);
  },
};

export default async function (report) {
  // The first number in a label is the usual size.
  for (const [label, scene] of Object.entries(SCENES)) {
    const usual = Number(/\d+/.exec(label)[0]);
    const measure = (size) => inScratch({}, (scratch) => scene(scratch, size), { git: true });
    const first = await measure(usual);
    report(label, first, 'ms');
    report('ten times that', await measure(10 * usual), 'ms', Math.round(10 * first));
  }
}
