import { expect, test } from 'vitest';
import { call } from '../support/project.mjs';
import { MODELS, talkTo } from './models.mjs';

/** At $10 for a million tokens of output. */
const FORTY_CENTS = { input: 0, output: 40_000 };
const step = ({ index }) => ({
  calls: [call('read', { file_path: 'a.txt', limit: index + 1 })],
  usage: { ...FORTY_CENTS, input: 1 },
});
const json = async (project, ...args) => JSON.parse((await project.run([...args, '--json'])).stdout);

test('a cap of $1 with steps of $0.40 warns once, asks after the third step, and asks again a dollar later', async () => {
  const asked = [];
  const answer = () => (asked.push(model.requests.length) === 1 ? 'continue' : 'stop');
  const { model, agent, notices } = await talkTo('anthropic', step, { maxBudgetUsd: 1, answer });
  expect((await agent.run('go')).outcome).toBe('max_budget');
  expect(asked).toEqual([3, 6]);
  expect(notices().match(/80% of the budget is used: \$0\.80 spent of \$1\.00/g)).toHaveLength(1);
});

test('headless, the cap ends the run with error_max_budget_usd', async () => {
  const { project } = await talkTo('anthropic', step);
  const { code, stdout } = await project.run(['-p', 'go', '--max-budget-usd', '1', '--output-format', 'json']);
  expect(code).toBe(1);
  expect(JSON.parse(stdout)).toMatchObject({
    subtype: 'error_max_budget_usd',
    num_turns: 3,
    total_cost_usd: expect.closeTo(1.2),
  });
});

const replyLimit = ({ body }) =>
  body.max_tokens ??
  body.max_completion_tokens ??
  body.max_output_tokens ??
  body.generationConfig?.maxOutputTokens ??
  body.options?.num_predict;

/** A model that says as much as it may. */
const endless = (request) => ({
  text: 'On and on',
  stop: request.body.system ? 'max_tokens' : request.body.contents ? 'MAX_TOKENS' : 'length',
  usage: { input: 1300, output: replyLimit(request) ?? 100_000 },
});

const priced = (provider) => ({ models: { [MODELS[provider]]: { price: { input: 3, output: 15 } } } });

test.each(Object.keys(MODELS))('one long reply of %s is cut at what is left of the budget', async (provider) => {
  const { agent } = await talkTo(provider, endless, { maxBudgetUsd: 0.05, settings: priced(provider) });
  expect((await agent.run('go')).outcome).toBe('max_budget');
  const { costUsd } = agent.eventsOf('status').findLast(({ status }) => 'costUsd' in status).status;
  expect(costUsd).toBeGreaterThan(0.04);
  expect(costUsd).toBeLessThanOrEqual(0.05);
});

test('sub-agents that run together share what is left, and a prompt that costs more is not sent', async () => {
  const helpers = {
    calls: ['a', 'b', 'c'].map((prompt) => call('agent', { prompt })),
    usage: { input: 1300, output: 9 },
  };
  const script = (request) => (request.index ? endless(request) : helpers);
  const { agent, model } = await talkTo('anthropic', script, { maxBudgetUsd: 0.1, settings: priced('anthropic') });
  expect((await agent.run('word '.repeat(60_000))).outcome).toBe('max_budget');
  expect(model.requests).toHaveLength(0);
  await agent.run('/clear');
  expect((await agent.run('go')).outcome).toBe('max_budget');
  expect(agent.eventsOf('usage').reduce((sum, { usage }) => sum + usage.costUsd, 0)).toBeLessThanOrEqual(0.1);
});

test('a budget counts on the cache within a run, and not after a resume', async () => {
  const reply = { text: 'Hi.', usage: { input: 10, output: 10, cacheWrite: 100_000 } };
  const script = [reply, { ...reply, usage: { input: 10, output: 10, cacheRead: 100_000 } }];
  const settings = {
    models: { [MODELS.anthropic]: { price: { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3 } } },
  };
  const { project, model, agent } = await talkTo('anthropic', script, { maxBudgetUsd: 0.45, settings });
  for (const line of ['one', 'two']) expect((await agent.run(line)).outcome).toBe('done');
  await agent.close();
  const { stderr } = await project.run(['-c', '-p', 'three', '--max-budget-usd', '0.45']);
  expect([stderr, model.count]).toEqual([expect.stringContaining('cannot pay for another request'), 2]);
});

test('what a reply had streamed before it broke off is counted', async () => {
  const broken = { text: 'word '.repeat(3000), chunk: 1000, cutAfter: 12, usage: { input: 1500, output: 1 } };
  const { agent } = await talkTo('anthropic', [broken], { settings: { maxRetries: 0 } });
  await agent.run('go');
  const [{ usage }] = agent.eventsOf('usage');
  expect([usage.input, usage.output > 1000]).toEqual([1500, true]);
});

test('sub-agents and summaries count towards the conversation and its cap', async () => {
  const paid = (reply) => ({ ...reply, usage: { input: 100, output: 30_000 } });
  const script = [
    { calls: [call('agent', { prompt: 'look' })] },
    { text: 'Seen.' },
    { text: 'Done.' },
    { text: 'A summary.' },
  ].map(paid);
  const { model, agent } = await talkTo('anthropic', script, { maxBudgetUsd: 1 });
  expect((await agent.run(`go ${'on and on '.repeat(500)}`)).text).toBe('Done.');
  await agent.run('/compact');
  expect((await agent.run('more')).outcome).toBe('max_budget');
  expect([model.requests.length, agent.eventsOf('usage').length]).toEqual([4, 4]);
  expect(agent.eventsOf('status').findLast(({ status }) => 'costUsd' in status).status.costUsd).toBeCloseTo(1.2);
});

test.each(['day', 'month'])(
  'a budget of tokens for the %s holds across conversations, whatever the price',
  async (period) => {
    const settings = { budget: { [period]: { tokens: 5000 } } };
    const { project, agent } = await talkTo('ollama', () => ({ text: 'Hi.', usage: { input: 2900, output: 100 } }), {
      settings,
    });
    expect((await agent.run('one')).outcome).toBe('done');
    const other = project.agent({ model: MODELS.ollama });
    expect((await other.run('two')).outcome).toBe('done');
    expect((await other.run('three')).text).toContain(`6,000 tokens spent of 5,000 tokens for this ${period}`);
  },
);

test('/cost and tongs usage give tokens, hit rate and cost, with cache rates and price steps', async () => {
  const script = [
    { text: 'One.', usage: { input: 10_000, output: 1000, cacheRead: 30_000 } },
    { text: 'Two.', usage: { input: 200_000, output: 1000 } },
  ];
  const price = { input: 3, output: 20, cacheRead: 1 };
  const { project, agent } = await talkTo('anthropic', script, {
    settings: { models: { [MODELS.anthropic]: { price } } },
  });
  await agent.run('go');
  expect((await agent.run('/cost')).text).toContain('| This conversation | 1 | 40,000 | 1,000 | 75% | $0.0800 |');
  await agent.run('/model haiku');
  await agent.run('more');
  expect(await json(project, 'usage', '--by', 'model')).toMatchObject([
    { model: 'anthropic/claude-haiku-5-5', costUsd: expect.closeTo(0.1025, 6) },
    { model: MODELS.anthropic, costUsd: expect.closeTo(0.08, 6), cacheHitRate: 0.75 },
  ]);
  expect(await json(project, 'usage', '--by', 'conversation')).toMatchObject([
    { conversation: agent.eventsOf('conversation')[0].id, requests: 2 },
  ]);
  expect((await project.run(['usage'])).stdout).toMatch(/^\d{4}-\d\d-\d\d +2 +240,000 +2,000 +13% +\$0\.18$/m);
  expect(await json(project, 'usage', '--since', '2999-01-01')).toEqual([]);
});

test('an unknown price shows as unknown everywhere, and a budget in dollars refuses such a model', async () => {
  const { project, agent, model } = await talkTo('anthropic', ['Hi.'], { model: 'anthropic/claude-next' });
  await agent.run('go');
  const refused = await project.run(['-p', 'go', '--model', 'anthropic/claude-next', '--max-budget-usd', '1']);
  expect([refused.code, refused.stderr]).toEqual([1, expect.stringContaining('"anthropic/claude-next": {"price"')]);
  await agent.run('/settings budget $1');
  expect(await agent.run('more')).toMatchObject({ outcome: 'failed', text: expect.stringContaining('no known price') });
  expect(model.requests).toHaveLength(1);
  expect(agent.eventsOf('status').findLast(({ status }) => 'costUsd' in status).status.costUsd).toBeNull();
  expect((await agent.run('/cost')).text).not.toContain('$0.00 |');
  expect(await json(project, 'usage')).toMatchObject([{ costUsd: null }]);
  expect((await project.run(['models'])).stdout).toMatch(/compatible\/served-model .* unknown +yes/);
});

test('a cache miss is shown with its cost', async () => {
  const replies = [{ cacheWrite: 80_000 }, { cacheRead: 80_000 }, { cacheWrite: 80_000 }];
  const { agent, notices } = await talkTo(
    'anthropic',
    replies.map((usage) => ({ text: 'Hi.', usage: { input: 10, ...usage } })),
  );
  await agent.run('one');
  await agent.run('two');
  expect(notices()).toBe('');
  await agent.run('three');
  expect(notices()).toMatch(/^Cache miss: 80,000 tokens .* \$0\.1\d more/);
});

test('/context names what fills the window, anchored on the reported size', async () => {
  const script = [call('read', { file_path: 'big.txt' }), { text: 'Read.', usage: { input: 9000, output: 10 } }];
  const { agent } = await talkTo('anthropic', script, { files: { 'big.txt': 'some words on a line\n'.repeat(900) } });
  expect((await agent.run('/context')).text).toMatch(/Tool definitions \| [1-9]/);
  await agent.run('go');
  expect((await agent.run('/context')).text).toMatch(/^9,010 of .*--- \|\n\| Results of read/s);
});

test('/model offers the models that can be reached, and a wrong name changes nothing', async () => {
  const server = { providers: ['anthropic', 'ollama'] };
  const { agent } = await talkTo('anthropic', [], { server, answer: () => MODELS.ollama });
  expect((await agent.run('/model')).text).toContain(MODELS.ollama);
  const { choices } = agent.eventsOf('question')[0].question;
  expect(new Set(choices.map(({ value }) => value.split('/')[0]))).toEqual(new Set(['anthropic', 'ollama']));
  expect((await agent.run('/model openai/gpt-6.2-sol')).text).toContain('OPENAI_API_KEY');
  expect(agent.eventsOf('status').findLast(({ status }) => status.model).status.model).toBe(MODELS.ollama);
});

test("a budget's warning comes after the whole reply, however fast that was", async () => {
  const reply = { text: 'Here is the fix.', chunk: 2, usage: { input: 8000, output: 500 } };
  const { agent } = await talkTo('anthropic', [reply], { settings: { budget: { conversation: { tokens: 10_000 } } } });
  await agent.run('go');
  const shown = agent.events.filter(({ type }) => type === 'delta' || type === 'notice');
  expect(shown.map(({ text }) => text).join('')).toMatch(/^Here is the fix\.85% of the budget/);
});
