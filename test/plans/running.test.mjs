import { readdirSync, renameSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { isRepair, planning, propose, stageOf, stepOf, stepsRun, todo } from './script.mjs';

const EDITS = ['--permission-mode', 'acceptEdits'];
const write = (file_path, content) => call('write', { file_path, content });
const writer = (id, check, more) => todo(id, { layer: 'content', writes: [`${id}.txt`], check, ...more });

test('the five-step sentiment example runs through a custom taxonomy and MCP tools, its two analyses together', async () => {
  const server = fileURLToPath(new URL('sentiment-server.mjs', import.meta.url));
  const project = makeProject({
    '.mcp.json': { mcpServers: { reviews: { command: process.execPath, args: [server] } } },
    '.tongs/plans.yaml': `domains: { analysis: { sentiment: [review_analysis] } }
layers: { data: data, ml: insight }
templates:
  - intent: analysis.sentiment
    todos: [{ title: 데이터 수집, tool: data_collector, layer: data }]`,
  });
  const step = (id, title, tool, layer, depends_on, params) => ({
    id,
    title,
    tool: `mcp__reviews__${tool}`,
    layer,
    depends_on,
    params,
  });
  const todos = [
    step('collect', '데이터 수집', 'data_collector', 'data'),
    step('clean', '데이터 전처리', 'preprocessor', 'data', ['데이터 수집'], { text: { $from: 'collect' } }),
    step('feel', '감성 분석', 'sentiment_analyzer', 'ml', ['데이터 전처리'], { text: { $from: 'clean' } }),
    step('words', '키워드 추출', 'keyword_extractor', 'ml', ['데이터 전처리'], { text: { $from: 'clean' } }),
    step('insight', '인사이트 생성', 'insight_generator', 'ml', [], {
      sentiment: { $from: 'feel' },
      keywords: { $from: 'words' },
    }),
  ];
  const intent = { domain: 'ANALYSIS', category: 'SENTIMENT', confidence: 0.95, language: 'Korean' };
  const model = await project.serve(planning({ intent, plans: [todos] }));
  const id = await propose(project, '--trust');
  expect(model.requests[1].text).toContain('"tool":"data_collector"');
  const { code, stdout } = await project.run([
    'plan',
    'approve',
    id,
    '--trust',
    '--allowedTools',
    'mcp__reviews',
    '--output-format',
    'stream-json',
  ]);

  expect(code).toBe(0);
  const steps = stdout
    .split('\n')
    .filter((line) => line.includes('"plan_step"'))
    .map((line) => JSON.parse(line));
  expect(steps.slice(4, 6)).toMatchObject([
    { step_id: 'feel', status: 'running' },
    { step_id: 'words', status: 'running' },
  ]);
  expect(model.requests.map(stageOf)).toEqual(['intent', 'plan', 'report']);
  expect(model.requests[2].text).toMatch(/Korean.*positive 2 of 3 about cream,scent,price/s);
  expect(model.requests[2].text).not.toMatch(/awful/i);
});

test('parallel writers work apart, are merged and checked again, and one undo reverts the whole plan', async () => {
  const project = makeProject({ 'main.js': 'old\n' }, { git: true });
  const module = (name, value) =>
    todo(name, {
      layer: 'content',
      writes: [`${name}.js`],
      check: `node -e "assert.equal(require('./${name}.js'), ${value})" && echo checked in $PWD`,
    });
  const todos = [module('a', 1), module('b', 2), { ...module('main', 3), reads: ['a.js', 'b.js'] }];
  const sources = { a: '1', b: '2', main: "require('./a.js') + require('./b.js')" };
  const begun = new Set();
  const model = await project.serve(
    planning({
      plans: [todos],
      async work(name, { results }) {
        await expect.poll(() => begun.add(name).size).toBeGreaterThan(1);
        const replies = [
          call('read', { file_path: 'main.js' }),
          write(`${name}.js`, `module.exports = ${sources[name]};\n`),
        ];
        return replies[results.length] ?? `Wrote ${name}.`;
      },
    }),
  );
  const id = await propose(project);
  const { code, stdout } = await project.run(['plan', 'approve', id, ...EDITS, '--output-format', 'stream-json']);

  expect([code, JSON.parse(stdout.trim().split('\n').at(-1)).result]).toEqual([
    0,
    expect.stringMatching(/The summary.*## Findings.*## Next actions.*✓ main: done.*estimated/s),
  ]);
  const places = stdout.match(/(?<=checked in )\/[^"\\]+/g);
  expect([places.length, new Set(places).size, places.filter((place) => place === project.root).length]).toEqual([
    5, 3, 3,
  ]);
  expect(model.requests.find((request) => stepOf(request) === 'main').text).toMatch(/Wrote a\..*Wrote b\./s);
  const report = JSON.parse(project.read(`~/.tongs/plans/${id}.json`));
  expect([report.estimate.costUsd, report.spent.costUsd, report.spent.seconds].every((figure) => figure > 0)).toBe(
    true,
  );
  expect(project.read(`~/.tongs/plans/${id}.md`)).toContain('The summary.');

  await project.run(['undo']);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('a failed check gets one repair; if it still fails only its dependents are skipped, and the answer says so', async () => {
  const project = makeProject();
  const todos = [
    writer('mended', 'test -f mended.txt'),
    writer('hopeless', 'echo no luck; false'),
    todo('after', { depends_on: ['hopeless'] }),
    todo('apart'),
  ];
  const work = (name, request) => (name === 'mended' && isRepair(request) ? write('mended.txt', 'x') : 'Fine.');
  const model = await project.serve(planning({ plans: [todos], work }));
  const { code, stdout } = await project.run(['plan', 'approve', await propose(project), ...EDITS]);
  expect(code).toBe(1);
  expect(stdout).toMatch(/✓ mended: done.*✗ hopeless: failed.*no luck.*○ after: skipped.*✓ apart: done/s);
  expect(model.requests.filter(isRepair).map(stepOf).sort()).toEqual(['hopeless', 'mended']);
  expect(project.exists('mended.txt')).toBe(true);
});

test('approval allows exactly the listed checks, and lifts no deny rule', async () => {
  const project = makeProject();
  const todos = [todo('a', { check: 'touch listed' }), todo('b', { check: 'mkdir denied' })];
  const work = (_, { results }) => (results.length ? 'Fine.' : call('bash', { command: 'touch listed unlisted' }));
  const model = await project.serve(planning({ plans: [todos], work }));
  await project.run(['plan', 'approve', await propose(project), '--disallowedTools', 'Bash(mkdir *)']);
  expect(['listed', 'unlisted', 'denied'].map(project.exists)).toEqual([true, false, false]);
  expect(model.requests.filter(isRepair)).toEqual([]);
});

test('killed in the middle, it resumes without redoing finished steps, and one undo reverts both runs', async () => {
  const project = makeProject();
  const todos = [writer('one'), writer('two', undefined, { depends_on: ['one'] })];
  let hang = true;
  const work = (name, { results }) => {
    if (name === 'two' && hang) return { text: 'Working', stallAfter: 2 };
    return results.length ? 'Fine.' : write(`${name}.txt`, name);
  };
  const model = await project.serve(planning({ plans: [todos], work }));
  const id = await propose(project);
  const child = project.start(['plan', 'approve', id, ...EDITS]);
  await expect.poll(() => stepsRun(model)).toEqual(['one', 'two']);
  expect(await project.run(['plan', 'list', '--json'])).toMatchObject({ stdout: expect.stringContaining('"running"') });
  child.kill('SIGKILL');
  await child.finished;

  hang = false;
  expect(await project.run(['plan', 'resume', id, ...EDITS])).toMatchObject({ code: 0 });
  expect(stepsRun(model)).toEqual(['one', 'two', 'two']);
  expect(['one.txt', 'two.txt'].map(project.exists)).toEqual([true, true]);
  await project.run(['undo']);
  expect(['one.txt', 'two.txt'].map(project.exists)).toEqual([false, false]);
});

test('a step that needs its own approval waits for it', async () => {
  const project = makeProject();
  const model = await project.serve(planning({ plans: [[todo('publish', { needs_approval: true }), todo('other')]] }));
  const id = await propose(project);
  expect(await project.run(['plan', 'approve', id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('approval of: publish'),
  });
  expect(await project.run(['plan', 'resume', id])).toMatchObject({ code: 1 });
  expect(stepsRun(model)).toEqual(['other']);
  expect(await project.run(['plan', 'approve', id])).toMatchObject({ code: 0 });
  expect(stepsRun(model)).toEqual(['other', 'publish']);
});

test('the limits on cost, time and parallel steps hold, and a paused plan goes on under a higher one', async () => {
  const project = makeProject();
  let hang = false;
  const work = () => (hang ? { text: 'Working', stallAfter: 2 } : { text: 'Fine.', usage: { output: 100_000 } });
  const model = await project.serve(planning({ plans: [[todo('a'), todo('b'), todo('c')]], work }));
  const id = await propose(project, '--max-cost', '0.5', '--max-parallel', '1');
  expect(await project.run(['plan', 'approve', id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('cost limit of $0.50'),
  });
  expect(stepsRun(model)).toEqual(['a']);

  hang = true;
  expect(await project.run(['plan', 'resume', id, '--max-cost', '50', '--max-time', '1'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('time limit'),
  });
  hang = false;
  expect(await project.run(['plan', 'resume', id, '--max-time', '600'])).toMatchObject({ code: 0 });
  expect([...new Set(stepsRun(model))]).toEqual(['a', 'b', 'c']);
});

test('a check that is dangerous or leaves the project is shown with a warning, and approval allows it', async () => {
  const project = makeProject({ 'notes/old.js': '' });
  const todos = [todo('clean', { check: 'rm -rf notes' }), todo('log', { check: 'echo *.none > ../log.txt' })];
  await project.serve(planning({ plans: [todos] }));
  const id = await propose(project);
  expect((await project.run(['plan', 'show', id])).stdout).toMatch(
    /Warning.*deletes whole.*\n.*Warning.*outside the project/,
  );
  expect(await project.run(['plan', 'approve', id])).toMatchObject({ code: 0 });
  expect(['notes', '../log.txt'].map(project.exists)).toEqual([false, true]);
});

test("a check starts in the project's root, wherever the step's shell has gone", async () => {
  const project = makeProject({ 'sub/a.txt': '' });
  const work = (_, { results }) => (results.length ? 'Fine.' : call('bash', { command: 'cd sub' }));
  await project.serve(planning({ plans: [[todo('a', { check: 'test -f sub/a.txt' })]], work }));
  expect(await project.run(['plan', 'approve', await propose(project)])).toMatchObject({ code: 0 });
});

test('the commands of parallel steps overlap, and undo reverts them all', async () => {
  const project = makeProject();
  const meeting = (own, other) => todo(own, { check: `touch ${own}; until test -f ${other}; do sleep 0.02; done` });
  await project.serve(planning({ plans: [[meeting('a', 'b'), meeting('b', 'a')]] }));
  expect(await project.run(['plan', 'approve', await propose(project), '--max-time', '20'])).toMatchObject({ code: 0 });
  await project.run(['undo']);
  expect(['a', 'b'].map(project.exists)).toEqual([false, false]);
});

test('a writer that was allowed no edit fails and names the flag, also in a renamed project', async () => {
  const project = makeProject();
  const work = (_, { results }) => (results.length ? 'Fine.' : write('a.txt', 'a'));
  await project.serve(planning({ plans: [[writer('a', 'true')]], work }));
  const id = await propose(project);
  const cwd = project.path('../renamed');
  renameSync(project.root, cwd);
  expect(await project.run(['plan', 'approve', id], { cwd })).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/✗ a: failed.*acceptEdits/),
  });
  expect(await project.run(['plan', 'resume', id, ...EDITS], { cwd })).toMatchObject({ code: 0 });
  expect(project.read('../renamed/a.txt')).toBe('a');
});

test('a stopped plan names its interrupted steps and leaves no worktree', async () => {
  const project = makeProject();
  const work = () => ({ text: 'Working', stallAfter: 2 });
  const model = await project.serve(planning({ plans: [[writer('a'), writer('b')]], work }));
  const agent = project.agent({ answer: () => 'approve' });
  const result = agent.run('/plan anything');
  await expect.poll(() => stepsRun(model)).toHaveLength(2);
  agent.send({ type: 'stop' });
  expect(await result).toMatchObject({ outcome: 'stopped' });
  expect(agent.eventsOf('output').at(-1).text).toContain('a: interrupted');
  expect(readdirSync(project.path('~/.tongs/worktrees'))).toEqual([]);
});

test("a step names its agent or gets its layer's, the user's own and external ones included", async () => {
  const acp = fileURLToPath(new URL('../external/acp-agent.mjs', import.meta.url));
  const project = makeProject({
    '~/.tongs/tongs.yaml': { agents: [{ id: 'small', inline: { provider: 'acp', command: 'node', args: [acp] } }] },
    '~/.tongs/agents/critic.md':
      '---\nname: critic\ndescription: Finds faults.\ntools: Read\nmodel: anthropic/claude-haiku-4-5\n---\nBe harsh.',
    '~/.tongs/agents/ops.md': '---\nname: ops\ndescription: Deploys.\n---\nDeploy it all.',
    '.tongs/plans.yaml': 'layers: { review: Critic, ops: OPS }',
  });
  const todos = [
    todo('layered', { layer: 'review', check: 'true' }),
    todo('builtIn', { layer: 'ops' }),
    { id: 'named', title: 'named', agent: 'ops' },
    { id: 'outside', title: 'outside', agent: 'small' },
  ];
  const faulty = [todo('a', { agent: 'ghost' }), todo('b', { agent: 'explore', writes: ['b.txt'] })];
  const model = await project.serve(planning({ plans: [faulty, todos] }));
  const id = await propose(project, '--trust');
  expect(model.requests[1].system).toMatch(/review: Finds faults.*ops: Deploys/s);
  expect(model.requests[2].results[0].text).toMatch(/no agent "ghost".*explore may not/s);
  const run = await project.run(['plan', 'approve', id, '--trust', '--allowedTools', 'run_small']);
  expect(run.code, run.stdout).toBe(0);

  const of = (title) => model.requests.find((request) => stepOf(request) === title);
  expect(of('layered')).toMatchObject({ model: 'claude-haiku-4-5', system: expect.stringContaining('Be harsh.') });
  expect(of('layered').tools.map(({ name }) => name)).not.toContain('bash');
  expect(['builtIn', 'named'].map((title) => of(title).system.includes('Deploy it all.'))).toEqual([false, true]);
  expect(project.read('~/heard.jsonl')).toContain('Your step: outside');
});
