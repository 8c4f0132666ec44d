import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { INTENT, planning, propose, shown, stageOf, stepOf, todo } from './script.mjs';

test('headless, a plan is saved and printed with its assumption, graph, price and checks, and nothing runs', async () => {
  const project = makeProject({ 'src/a.js': 'function parse() {}' });
  const entities = [
    { type: 'file', value: 'a.js' },
    { type: 'symbol', value: 'parse(' },
    { type: 'symbol', value: 'lexer' },
  ];
  const intent = {
    ...INTENT,
    domain: 'CONTENT',
    confidence: 0.3,
    entities,
    question: 'Which parser?',
    assumption: 'The JavaScript one.',
  };
  const todos = [
    todo('docs', { layer: 'content', reads: ['src/new.js'], writes: ['README.md'], size: 'small' }),
    todo('code', { layer: 'content', writes: ['src/new.js'], check: 'touch checked' }),
    todo('survey'),
  ];
  const model = await project.serve(planning({ intent, plans: [todos] }));
  const { code, stdout } = await project.run(['plan', 'add', 'a', 'lexer']);

  expect(code).toBe(0);
  expect(stdout).toMatch(
    /Assumed: The JavaScript one.*Not found in the project: `lexer`\..*docs .*← code.*cost \$0\.\d\d.*`touch checked`/s,
  );
  expect(model.requests.map(stageOf)).toEqual(['intent', 'plan']);
  expect(model.requests[1].text).toMatch(/symbol parse\(: found in.*Change what the other parts share/s);
  expect(project.exists('checked')).toBe(false);

  const [{ id, status }] = JSON.parse((await project.run(['plan', 'list', '--json'])).stdout);
  expect(status).toBe('proposed');
  expect(await shown(project, id)).toMatchObject({
    groups: [['code', 'survey'], ['docs']],
    criticalPath: ['code', 'docs'],
  });
  expect((await project.run(['plan', 'show', id])).stdout).toContain('```mermaid\nflowchart TD');
  expect(await project.run(['plan', 'resume', id])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not approved'),
  });
  expect(await project.run(['plan', 'list', 'stray'])).toMatchObject({ code: 2 });
});

test('faults go back to the planner by name, and it cannot write', async () => {
  const project = makeProject();
  const faulty = [
    todo('a', { depends_on: ['b'] }),
    todo('b', { depends_on: ['a', 'ghost'], layer: 'magic' }),
    todo('c', { tool: 'read' }),
  ];
  const script = planning({ plans: [faulty, [todo('a')]] });
  const model = await project.serve((request) =>
    request.index === 1 ? call('bash', { command: 'touch made' }) : script(request),
  );
  await propose(project, '--permission-mode', 'bypassPermissions');
  expect(model.requests.at(-1).results.at(-1).text).toMatch(
    /"ghost".*a -> b -> a.*"magic" is no layer.*"c": Invalid arguments for read/s,
  );
  expect(project.exists('made')).toBe(false);
});

test.each([
  ['intent', () => 'I would rather chat.', /no valid intent in 3 tries/, 3],
  ['intent of the taxonomy', planning({ intent: { ...INTENT, domain: 'cooking' } }), /"cooking" is no domain/, 3],
  ['plan', planning({ plans: [[]] }), /no valid plan in 3 tries/, 4],
])(
  'a model that never delivers a valid %s gets a few tries, then a clear error',
  async (_, script, error, requests) => {
    const project = makeProject();
    const model = await project.serve(script);
    expect(await project.run(['plan', 'anything'])).toMatchObject({ code: 1, stderr: expect.stringMatching(error) });
    expect(model.count).toBe(requests);
  },
);

test('a person answers one question, asks for changes, mends a faulty edit and approves', async () => {
  const project = makeProject();
  const intent = { ...INTENT, complete: false, question: 'Which module?' };
  const model = await project.serve(planning({ intent, plans: [[todo('first')], [todo('second')]] }));
  const answers = [
    () => 'the parser',
    () => 'change',
    () => 'make it shorter',
    () => 'edit',
    ({ text }) => text.replace('title: second', 'title: by hand').replace('depends_on: []', 'depends_on: [ghost]'),
    ({ text }) => text.replace('[ghost]', '[]').replaceAll('\n', '\r\n'),
    () => 'approve',
  ];
  const agent = project.agent({ answer: (question) => answers.shift()(question) });
  expect(await agent.run('/plan tidy it')).toMatchObject({
    outcome: 'done',
    text: expect.stringContaining('The summary.'),
  });
  expect(agent.eventsOf('question')[5].question.text).toMatch(/^#! .*"ghost"/);
  expect(model.requests[3].text).toMatch(/Answer: the parser.*make it shorter/s);
  expect(model.requests.flatMap((request) => stepOf(request) ?? [])).toEqual(['by hand']);
});

test('a secret typed into a plan is masked, and the plan goes with its conversation', async () => {
  const project = makeProject({ '.env': 'API_TOKEN=canary83jd7\n' });
  const model = await project.serve(planning({ plans: [[todo('first')]] }));
  const answers = [() => 'edit', ({ text }) => text.replace('title: first', 'title: use canary83jd7'), () => 'approve'];
  const agent = project.agent({ answer: (question) => answers.shift()(question) });
  await agent.run('/plan tidy it');
  const [{ id }] = JSON.parse((await project.run(['sessions', '--json'])).stdout);
  const plans = async () => JSON.parse((await project.run(['plan', 'list', '--json'])).stdout);
  expect((await project.run(['plan', 'show', (await plans())[0].id])).stdout).toContain('masked:API');
  expect(JSON.stringify(model.requests)).not.toContain('canary83jd7');
  await agent.close();
  await project.run(['sessions', '--delete', id]);
  expect(await plans()).toEqual([]);
});

test('a rejected plan never runs', async () => {
  const project = makeProject();
  const model = await project.serve(planning({ plans: [[todo('a')]] }));
  const agent = project.agent({ answer: () => 'reject' });
  const [, id] = (await agent.run('/plan anything')).text.match(/Plan (\w+) is rejected/);
  expect(await agent.run(`/plan approve ${id}`)).toMatchObject({ outcome: 'failed' });
  expect(model.count).toBe(2);
});

test('a model that goes by the schemas alone, with numbers for ids and null for the rest, delivers a plan', async () => {
  const project = makeProject();
  await project.serve(({ tools }) => {
    const { name, schema } = tools.find((tool) => tool.name.startsWith('submit_'));
    const { domain, category, todos } = schema.properties;
    if (!todos) return call(name, { domain: domain.enum[0], category: category.enum[0], confidence: 1 });
    const rest = { title: 'Step', layer: todos.items.properties.layer.enum[0], check: null, tool: null, params: null };
    return call(name, {
      todos: [
        { id: 1, depends_on: null, ...rest },
        { id: 2, depends_on: [1], ...rest },
      ],
    });
  });
  expect(await shown(project, await propose(project))).toMatchObject({ groups: [['1'], ['2']] });
});

test('a check that a deny rule covers goes back to the planner', async () => {
  const project = makeProject();
  const model = await project.serve(planning({ plans: [[todo('a', { check: 'make' })], [todo('a')]] }));
  await propose(project, '--disallowedTools', 'Bash(make)');
  expect(model.requests.at(-1).results[0].text).toContain('"a": Its check cannot run');
});

test('a revision that fails leaves the plan at the gate', async () => {
  const project = makeProject();
  await project.serve(planning({ plans: [[todo('a')], []] }));
  const answers = ['change', 'shorter', 'approve'];
  expect(await project.agent({ answer: () => answers.shift() }).run('/plan anything')).toMatchObject({
    outcome: 'done',
  });
});

test.each([
  [2, ['Q0?', 'Q1?'], /fix.*Q0\? Answer: A0.*Q1\? Answer: A1/s],
  [9, ['Q0?', 'Q1?', 'Q2?'], /Answer: A2.*Assumed: Guess 3/s],
])('clarifying is a dialogue of up to three questions (clear after %i)', async (clearAfter, questions, brief) => {
  const project = makeProject();
  const intent = ({ text }) => {
    const round = text.match(/They answered: A\d/g)?.length ?? 0;
    if (round >= clearAfter) return { ...INTENT, category: 'fix' };
    return { ...INTENT, complete: false, question: `Q${round}?`, assumption: `Guess ${round}` };
  };
  const model = await project.serve(planning({ intent, plans: [[todo('a')]] }));
  const agent = project.agent({ answer: ({ kind, title }) => (kind === 'text' ? `A${title[1]}` : 'reject') });
  await agent.run('/plan mend it');
  const asked = agent.eventsOf('question').map(({ question }) => question.title);
  expect(asked.slice(0, -1)).toEqual(questions);
  expect(model.requests.at(-1).text).toMatch(brief);
});

test('the approval shows what each step is told, and the stages get plain sense', async () => {
  const project = makeProject();
  const todos = [todo('a', { description: 'Read <b>all</b> of it.\n```\nThen \u202estop.', reads: ['src'] })];
  const model = await project.serve(planning({ intent: { ...INTENT, language: undefined }, plans: [todos] }));
  const { stdout } = await project.run(['plan', 'anything']);
  expect(stdout).toContain('reads `src`\n\n````\nRead <b>all</b> of it.\n```\nThen \\u{202e}stop.\n````');
  expect(model.requests[1].text).toContain('Write the titles in the language of the request.');
  expect(model.requests[1].system).toContain('- data: Gathers facts.');
});

test('estimates learn from the steps that this model has done in this project', async () => {
  const project = makeProject();
  const work = () => ({ text: 'Fine.', usage: { input: 0, output: 100_000 } });
  await project.serve(
    planning({
      plans: [
        [todo('a'), todo('b')],
        [todo('c'), todo('d', { size: 'small' })],
      ],
      work,
    }),
  );
  const first = await propose(project);
  expect((await project.run(['plan', 'show', first])).stdout).toContain('fixed figures (0 runs yet)');
  await project.run(['plan', 'approve', first]);
  const { costUsd, seconds } = (await shown(project, first)).steps[0].state;

  const second = await propose(project);
  expect((await project.run(['plan', 'show', second])).stdout).toContain('2 earlier runs');
  const [c, d] = (await shown(project, second)).steps;
  expect([costUsd > 1, seconds > 0, c.costUsd, d.costUsd, d.seconds]).toEqual([
    true,
    true,
    expect.closeTo(costUsd),
    expect.closeTo(costUsd / 4),
    expect.closeTo(c.seconds / 4, 6),
  ]);
  const runsWith = async (...args) => (await shown(project, await propose(project, ...args))).steps[0].runs;
  expect(await runsWith('--model', 'anthropic/claude-haiku-4-5')).toBe(0);
  project.write('../other/a.txt', '');
  expect((await project.run(['plan', 'anything'], { cwd: project.path('../other') })).stdout).toContain('0 runs');
});

test('a layer that is bound to no known agent is named before any request', async () => {
  const project = makeProject({ '.tongs/plans.yaml': 'layers: { review: ghost }' });
  const model = await project.serve([]);
  const { code, stderr } = await project.run(['plan', 'anything', '--trust']);
  expect([code, model.count, stderr]).toEqual([
    1,
    0,
    expect.stringMatching(/plans.yaml: layers.review.*no agent "ghost"/),
  ]);
});
