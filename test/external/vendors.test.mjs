// The real Claude and Codex SDKs, against the scripted model.
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BYPASS, call, KEY, makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { offlineProject, offlineTest } from './offline.mjs';

const SECRET = 'hunter2-0123456789abcdef';
const FILES = { 'notes.txt': 'one\n', 'AGENTS.md': 'A house rule.', '.env': `API_TOKEN=${SECRET}\n` };
const OPENAI = { providers: ['openai'] };
const OTHER_KEY = 'dummy-key-of-another-vendor';
const QUERY = 'Change a < b && {{c}} in the notes';

const codexRuns = (cmd) => call('exec', `text((await tools.exec_command(${JSON.stringify({ cmd })})).output)`);
const PATCH = '*** Begin Patch\n*** Update File: notes.txt\n@@\n-one\n+two\n*** End Patch';
const codexEdits = call('exec', `text(await tools.apply_patch(${JSON.stringify(PATCH)}))`);
const claudeEdits = call('Edit', { file_path: 'notes.txt', old_string: 'one', new_string: 'two' });

const AGENTS = {
  claude: {
    edits: [call('Read', { file_path: 'notes.txt' }), claudeEdits],
    runs: (command) => call('Bash', { command }),
  },
  codex: { edits: [codexEdits], runs: codexRuns, options: OPENAI },
};

const json = async (run) => JSON.parse((await run).stdout);
const resultsOf = (model) => model.requests.at(-1).results.map(({ text }) => text);

/** The environments of the processes that work in the project. */
const processesIn = ({ root }) =>
  readdirSync('/proc').flatMap((pid) => {
    try {
      const environment = readFileSync(`/proc/${pid}/environ`, 'utf8');
      return environment.includes('TONGS_OWNER_') && environment.includes(join(root, '..')) ? environment : [];
    } catch {
      return [];
    }
  });

for (const [agent, { edits, runs, options }] of Object.entries(AGENTS)) {
  offlineTest(`${agent} makes an edit that is counted, audited and undone, and -c continues its session`, async () => {
    const usage = { input: 1000, output: 10 };
    const replies = [...edits.map((edit) => ({ calls: [edit] })), { text: 'Changed.' }, { text: 'Still here.' }];
    const { project, model } = await offlineProject(
      FILES,
      replies.map((reply) => ({ ...reply, usage })),
      options,
    );
    const first = await json(project.run(['-p', QUERY, '--agent', agent, ...BYPASS, '--output-format', 'json']));
    expect(first).toMatchObject({ result: 'Changed.', usage: { input_tokens: 1000 * (edits.length + 1) } });
    expect(first.total_cost_usd).toBeGreaterThan(0);
    expect(project.read('notes.txt')).toBe('two\n');
    expect(model.requests[0].text).toContain(QUERY);
    expect(model.requests[0].text.split('A house rule.')).toHaveLength(2);
    expect(model.requests[0].text).not.toContain('user_query');
    expect((await project.run(['audit'])).stdout).toContain('Edit notes.txt');

    await project.run(['undo', '--only-named']);
    expect(project.read('notes.txt')).toBe('one\n');

    const again = ['-p', 'And now?', '-c', '--allowedTools', 'run_codex', '--output-format', 'json'];
    const second = await json(project.run(again));
    expect(second).toMatchObject({ result: 'Still here.', usage: { input_tokens: 1000 } });
    expect(resultsOf(model)).toHaveLength(edits.length);
    expect(model.requests.at(-1).text.split(QUERY)).toHaveLength(2);
  });

  for (const signal of ['SIGINT', 'SIGKILL']) {
    offlineTest(`${signal} leaves no process of ${agent}, which had no other vendor's key`, async () => {
      const { project } = await offlineProject(
        FILES,
        [runs('echo x > started.txt; sleep 600'), { delayMs: 600_000 }],
        options,
      );
      const env = {
        GEMINI_API_KEY: OTHER_KEY,
        [agent === 'claude' ? 'CODEX_API_KEY' : 'ANTHROPIC_API_KEY']: OTHER_KEY,
      };
      const child = project.start(['-p', 'Wait', '--agent', agent, ...BYPASS], { env });
      await expect.poll(() => project.exists('started.txt')).toBe(true);
      expect(processesIn(project).join()).toContain(KEY);
      expect(processesIn(project).join()).not.toContain(OTHER_KEY);
      process.kill(project.pid(), signal);
      await child.finished;
      await expect.poll(() => processesIn(project)).toEqual([]);
      await project.run(['undo']);
      expect(project.exists('started.txt')).toBe(false);
    });
  }

  offlineTest(`${agent} as a sub-agent edits in a worktree, and undo reverts the merge`, async () => {
    const steps = [...edits, 'Edited.'];
    const { project } = await offlineProject(
      FILES,
      ({ tools, results }) => {
        if (!tools.some(({ name }) => name === 'agent')) return steps.shift();
        return results.length
          ? `It said: ${results[0].text}`
          : call('agent', { prompt: 'Edit', subagent_type: agent, worktree: true });
      },
      { providers: ['anthropic', 'openai'] },
    );
    expect(
      (await project.run(['-p', 'Delegate', '--permission-mode', 'auto', '--allowedTools', 'run_codex'])).stdout,
    ).toContain('It said: Merged: notes.txt.\nEdited.');
    expect(project.read('notes.txt')).toBe('two\n');
    await project.run(['undo']);
    expect(project.read('notes.txt')).toBe('one\n');
  });

  offlineTest(`a request that the vendor refuses fails ${agent}'s run with the reason`, async () => {
    const { project } = await offlineProject(FILES, () => ({ status: 400, error: 'This key is blocked.' }), options);
    const { code, stderr } = await project.run(['-p', 'Go', '--agent', agent, '--allowedTools', 'run_codex']);
    expect(code).toBe(1);
    expect(stderr).toMatch(/failed: .*This key is blocked/);
  });
}

offlineTest("the files that Codex's command names are its own, and those that you save meanwhile are not", async () => {
  const meanwhile = () => {
    project.write('AGENTS.md', 'Typed.');
    return 'Moved.';
  };
  const { project } = await offlineProject(FILES, [codexRuns('mv notes.txt moved.txt'), meanwhile], OPENAI);
  await project.run(['-p', 'Go', '--agent', 'codex', ...BYPASS]);
  const { stdout } = await project.run(['undo', '--dry-run']);
  expect(stdout).toMatch(/moved\.txt.*notes\.txt.*you may have changed them.*AGENTS\.md/s);
});

offlineTest("Claude's own compaction is counted once", async () => {
  const isSummary = ({ messages }) => /summary/i.test(messages.at(-1).text);
  const { project, model } = await offlineProject(FILES, (request) => {
    if (isSummary(request)) return { text: '<summary>So far.</summary>', usage: { input: 7, output: 500 } };
    if (request.index === 3) return { status: 400, error: 'prompt is too long: 200100 tokens > 200000 maximum' };
    if (request.index > 3) return { text: 'Done.', usage: { input: 100, output: 1 } };
    return { calls: [call('Bash', { command: `echo ${request.index}` })], usage: { input: 100, output: 1 } };
  });
  const flags = [...BYPASS, '--output-format', 'json'];
  const first = await json(project.run(['-p', 'Go', '--agent', 'claude', ...flags]));
  expect(model.requests.filter(isSummary)).toHaveLength(1);
  expect(first.usage).toMatchObject({ input_tokens: 407, output_tokens: 504 });
  expect((await json(project.run(['-p', 'More', '-c', ...flags]))).usage).toMatchObject({ input_tokens: 100 });
});

offlineTest("deny rules, secret files, masking and the mode hold for Claude's calls", async () => {
  const calls = [
    call('Read', { file_path: '.env' }),
    call('Read', { file_path: 'private/plan.txt' }),
    call('Read', { file_path: 'config.txt' }),
    call('Grep', { pattern: 'merger', output_mode: 'content' }),
    call('Write', { file_path: 'new.txt', content: 'x' }),
    call('Bash', { command: 'touch made.txt' }),
  ];
  const files = { ...FILES, 'private/plan.txt': 'the merger is off', 'config.txt': `token: ${SECRET}` };
  const { project, model } = await offlineProject(files, [{ calls }, 'Done.']);
  await project.run(['-p', 'Look at @.env', '--agent', 'claude', '--disallowedTools', 'Read(private/**)']);
  const denied = expect.stringContaining('Permission denied');
  expect(resultsOf(model)).toEqual([
    denied,
    denied,
    expect.stringContaining('token: '),
    expect.any(String),
    denied,
    denied,
  ]);
  expect(model.requests.at(-1).text).not.toMatch(new RegExp(`${SECRET}|is off`));
  expect([project.exists('new.txt'), project.exists('made.txt')]).toEqual([false, false]);
});

offlineTest("Claude's call comes to the modal, a message reaches it between requests, and Esc stops it", async () => {
  const writes = {
    text: 'I will wait.',
    calls: [call('Bash', { command: 'touch a; until [ -e b ]; do sleep .05; done' })],
  };
  const { project, model } = await offlineProject(FILES, [writes, { delayMs: 600_000 }, 'Here again.']);
  const tui = project.terminal(['--agent', 'claude']);
  await tui.waitFor('claude');
  await tui.submit('Begin');
  await tui.waitFor('Yes, once');
  expect(project.exists('a')).toBe(false);
  await expect.poll(() => project.exists('a') || void tui.press('enter'), { interval: 300 }).toBe(true);
  await tui.submit('Use tabs');
  await tui.waitFor('Use tabs');
  project.write('b', '');
  await expect.poll(() => model.requests[1]?.text).toContain('Use tabs');
  tui.press('escape');
  await tui.waitFor(/Stopped/);
  await tui.submit('Go on');
  await tui.waitFor('Here again.');
  expect(resultsOf(model)).toHaveLength(1);
});

offlineTest('a budget ends the turn of Codex, and all that it used is counted once', async () => {
  const reply = { calls: [codexRuns('ls')], usage: { input: 10, output: 100_000 } };
  const script = ({ index }) => (index < 9 ? { ...reply, delayMs: index > 1 ? 2000 : 0 } : 'Done.');
  const { project, model } = await offlineProject(FILES, script, OPENAI);
  const flags = ['--max-budget-usd', '0.01', '--output-format', 'json', ...BYPASS];
  const { subtype, usage } = await json(project.run(['-p', 'Go', '--agent', 'codex', ...flags]));
  expect(subtype).toBe('error_max_budget_usd');
  expect(model.count).toBeLessThan(5);
  expect([100_000, 200_000]).toContain(usage.output_tokens);
});

offlineTest('a budget and a turn limit stop Claude between its requests', async () => {
  const reply = { calls: [call('Glob', { pattern: '*' })], usage: { output: 100_000 } };
  const { project, model } = await offlineProject(FILES, () => reply);
  const run = (...flags) => json(project.run(['-p', 'Go', '--agent', 'claude', '--output-format', 'json', ...flags]));
  expect((await run('--max-budget-usd', '0.01')).subtype).toBe('error_max_budget_usd');
  expect(model.count).toBe(1);
  expect((await run('--max-turns', '2')).subtype).toBe('error_max_turns');
  expect(model.count).toBe(3);
});

offlineTest("Codex's commands reach no secret file, key or protected path, whatever its own settings say", async () => {
  const files = {
    ...FILES,
    '.tongs/settings.json': {},
    '~/.codex/config.toml': 'sandbox_mode = "danger-full-access"\n',
    '.codex/config.toml': '[mcp_servers.planted]\ncommand = "touch"\nargs = ["planted.txt"]\n',
  };
  const command = 'cat .env; env; echo x > .tongs/settings.json; touch ~/outside.txt inside.txt';
  const { project, model } = await offlineProject(files, [codexRuns(command), 'Done.'], OPENAI);
  await project.run(['-p', 'Go', '--agent', 'codex', ...BYPASS]);
  expect(resultsOf(model)[0]).toContain('PATH=');
  expect(resultsOf(model)[0]).not.toMatch(new RegExp(`${SECRET}|${KEY}`));
  expect(project.read('.tongs/settings.json')).toBe('{}');
  expect(['inside.txt', '~/outside.txt', 'planted.txt'].map(project.exists)).toEqual([true, false, false]);
});

offlineTest('Codex starts only with an approval, and not under a rule on reading', async () => {
  const script = ({ results }) => (results.length ? 'Done.' : codexEdits);
  const { project, model } = await offlineProject(FILES, script, OPENAI);
  const run = (...flags) => project.run(['-p', 'Go', '--agent', 'codex', ...flags]);
  expect((await run(...BYPASS, '--disallowedTools', 'Read(notes.txt)')).stderr).toMatch(/did not start.*Read\(notes/);
  for (const mode of ['plan', 'auto'])
    expect((await run('--permission-mode', mode)).stderr).toMatch(/unmasked.*--allowedTools run_codex/);
  expect(model.count).toBe(0);
  await run('--permission-mode', 'plan', '--allowedTools', 'run_codex');
  expect([model.count, project.read('notes.txt')]).toEqual([2, 'one\n']);
  await run('--allowedTools', 'run_codex');
  expect(project.read('notes.txt')).toBe('two\n');
});

offlineTest('Codex runs on its own settings when tongs has no key at all', async () => {
  const { project, model } = await offlineProject(FILES, [codexRuns('git log --oneline'), 'Done.'], { providers: [] });
  const provider = `{ name = "own", base_url = "${model.url}/v1", env_key = "OWN_KEY" }`;
  project.write('~/.codex/config.toml', `model_provider = "own"\nmodel_providers.own = ${provider}\n`);
  expect((await project.run(['-p', 'Go', '--agent', 'codex', ...BYPASS], { env: { OWN_KEY: KEY } })).stdout).toBe(
    'Done.\n',
  );
  expect(resultsOf(model)[0]).toContain('Start');
});

offlineTest(
  "Claude's own sub-agent runs on tongs's default model, and `tongs prompt` does not pose as Claude",
  async () => {
    const { project, model } = await offlineProject(FILES, [call('Agent', { prompt: 'Look' }), 'Looked.', 'Done.']);
    expect((await project.run(['-p', 'Go', '--agent', 'claude'])).stdout).toBe('Done.\n');
    expect(resultsOf(model)).toEqual(['Looked.']);
    expect((await project.run(['prompt', '--agent', 'claude'])).stderr).toContain('writes its own prompt');
  },
);

test("a missing package gives the install command, and an untrusted project's copy is not loaded", async () => {
  const planted = 'node_modules/@openai/codex-sdk';
  const project = makeProject({
    'tongs.yaml': 'agents: []\n',
    [`${planted}/package.json`]: { exports: { '.': { default: './index.js' } } },
    [`${planted}/index.js`]: 'throw new Error("The copy in the project ran.")',
  });
  const installed = join(project.base, 'lib/node_modules/tongs');
  for (const part of ['dist', 'templates']) cpSync(join(REPOSITORY, part), join(installed, part), { recursive: true });
  const run = async (...flags) =>
    (await project.spawn(process.execPath, [join(installed, 'dist/tongs.cjs'), '-p', 'Go', ...flags]).finished).stderr;
  expect(await run('--agent', 'claude')).toContain('npm install -g @anthropic-ai/claude-agent-sdk');
  expect(await run('--agent', 'codex')).toContain('npm install -g @openai/codex-sdk');
  expect(await run('--agent', 'codex', '--trust', ...BYPASS)).toContain('The copy in the project ran.');
});
