import { describe, expect, test } from 'vitest';
import { chunk } from '../support/model/chat.mjs';
import { data, event } from '../support/model/frames.mjs';
import { call } from '../support/project.mjs';
import { MODELS, PNG, PROVIDERS, shownText, talkTo } from './models.mjs';

const read = (file_path) => call('read', { file_path });
const listOf = ({ body }) => body.messages ?? body.input ?? body.contents;

describe.each(PROVIDERS)('%s', (provider) => {
  test('streams reasoning and text, runs parallel calls, and extends the same request, also after a resume', async () => {
    const usage = { input: 2500, output: 20, cacheRead: 700 };
    const first = {
      reasoning: 'Both files.',
      text: 'Reading 語🦊.',
      calls: [read('a.txt'), read('b.txt')],
      chunk: 3,
      usage,
    };
    const { project, model, agent } = await talkTo(provider, [first, 'Done.', 'Again.']);
    expect(await agent.run('go')).toMatchObject({ outcome: 'done', text: 'Done.' });
    expect(shownText(agent)).toBe('Reading 語🦊.Done.');
    expect(agent.eventsOf('reply')[0].message.content[0]).toMatchObject({ type: 'reasoning', text: 'Both files.' });
    expect(model.requests[1].results.map(({ text }) => text).join()).toMatch(/alpha.*beta/s);
    const cacheRead = provider === 'ollama' ? 0 : 700;
    expect(agent.eventsOf('usage')[0].usage).toMatchObject({ input: 3200 - cacheRead, output: 20, cacheRead });

    await agent.close();
    await project.agent({ resume: 'latest' }).run('more');
    expect(model.rejections).toEqual([]);
    for (const [before, after] of [model.requests.slice(0, 2), model.requests.slice(1)]) {
      expect(JSON.stringify(listOf(after).slice(0, listOf(before).length))).toBe(JSON.stringify(listOf(before)));
      expect([after.model, after.system, after.tools]).toEqual([before.model, before.system, before.tools]);
    }
  });

  test('follows a change of effort in mid-conversation', async () => {
    const { model, agent } = await talkTo(provider, () => 'Done.');
    for (const line of ['one', 'two', '/effort high', 'three']) await agent.run(line);
    const high = /effort":"high"|"thinkingLevel":"HIGH"|"think":true/;
    expect(model.requests.map(({ body }) => high.test(JSON.stringify(body)))).toEqual([false, false, true]);
  });

  test('sends images from the user and from tools, and the effort', async () => {
    const settings = { models: { [MODELS[provider]]: { takesImages: true } } };
    const files = { 'pic.png': Buffer.from(PNG, 'base64') };
    const { model, agent } = await talkTo(provider, [read('pic.png'), 'Seen.'], { settings, files });
    await agent.run('/effort high');
    await agent.run({ text: 'look', images: [{ type: 'image', mediaType: 'image/png', data: PNG }] });
    const sent = JSON.stringify(model.requests[1].body);
    expect(sent.split(PNG)).toHaveLength(3);
    expect(sent).toMatch(/effort":"high"|"thinkingLevel":"HIGH"|"think":true/);
  });

  test('a stream that closes early is tried again, and its text is neither shown nor stored twice', async () => {
    const { model, agent } = await talkTo(provider, [
      { text: 'one two three', chunk: 2, cutAfter: 4 },
      'Whole.',
      'Next.',
    ]);
    expect((await agent.run('go')).text).toBe('Whole.');
    expect(agent.eventsOf('reply_restart')).toHaveLength(1);
    expect(shownText(agent)).toBe('Whole.');
    await agent.run('more');
    expect(model.requests[2].messages.filter(({ role }) => role === 'assistant')).toMatchObject([{ text: 'Whole.' }]);
  });

  test('stopping a silent stream keeps the words so far, and the next request is valid', async () => {
    const { model, agent } = await talkTo(provider, [{ text: 'one two three', chunk: 2, stallAfter: 4 }, 'Next.']);
    const running = agent.run('go');
    await expect.poll(() => shownText(agent)).toContain('one ');
    agent.send({ type: 'stop' });
    expect((await running).outcome).toBe('stopped');
    expect((await agent.run('more')).text).toBe('Next.');
    expect(model.requests[1].messages.find(({ role }) => role === 'assistant').text).toMatch(/^one /);
  });

  test('an overflow is told from other refusals', async () => {
    const failures = [];
    const hooks = [{ name: 'watch', onError: ({ error }) => void failures.push(error.kind) }];
    const { agent } = await talkTo(provider, [], { server: { window: 10 }, hooks });
    expect((await agent.run('go')).outcome).not.toBe('done');
    expect(failures[0]).toBe('overflow');
  });
});

test('one conversation with calls and reasoning goes through every protocol and back', async () => {
  const script = ({ index }) =>
    index % 2
      ? { reasoning: 'So.', text: `Answer ${index}.` }
      : { reasoning: 'Hm.', calls: [read('a.txt'), read('b.txt')] };
  const { model, agent } = await talkTo('anthropic', script);
  const round = [...PROVIDERS, 'anthropic', 'gemini', 'openai'];
  for (const provider of round) {
    await agent.run(`/model ${MODELS[provider]}`);
    expect((await agent.run('go')).outcome).toBe('done');
  }
  expect(model.rejections).toEqual([]);
  expect(new Set(model.requests.map(({ protocol }) => protocol)).size).toBe(5);
  expect(model.requests.at(-1).results).toHaveLength(round.length * 2);
  expect(model.requests.at(-1).text).toMatch(/Answer 1\..*Answer 15\./s);
});

test.each([
  ['anthropic', 'max_tokens'],
  ['openai', 'max_output_tokens'],
  ['compatible', 'length'],
])('%s: a call that is cut off writes nothing, and the model is told', async (provider, stop) => {
  const cut = { calls: [call('write', '{"file_path":"new.txt","content":"one')], stop };
  const { project, model, agent } = await talkTo(provider, [cut, 'Sorry.'], { permissionMode: 'bypassPermissions' });
  expect((await agent.run('go')).text).toBe('Sorry.');
  expect(project.exists('new.txt')).toBe(false);
  expect(model.requests[1].results[0].text).toMatch(/output limit.*cut short/);
});

test('calls run whatever the finish value, and a reply without calls ends whatever the finish value', async () => {
  const script = [
    { calls: [read('a.txt')], stop: 'stop' },
    { text: 'One.', stop: 'tool_calls' },
    { text: 'Two.', stop: 'eos' },
  ];
  const { model, agent } = await talkTo('compatible', script);
  expect(await agent.run('go')).toMatchObject({ outcome: 'done', text: 'One.' });
  expect(await agent.run('more')).toMatchObject({ outcome: 'done', text: 'Two.' });
  expect(model.requests[1].results[0].text).toContain('alpha');
});

const delta = (fields, name, args) => ({ ...fields, function: { name, arguments: args } });
const [A, B] = ['{"file_path":"a.txt"}', '{"file_path":"b.txt"}'];

test.each([
  ['no ids and no indexes', [delta({}, 'read', A), delta({}, 'read', B)]],
  [
    'one index',
    [delta({ index: 0, id: 'x' }, 'read', A), delta({ index: 0, id: 'y' }, 'read', ''), delta({ index: 0 }, '', B)],
  ],
  [
    'one index and no ids',
    [delta({ index: 0 }, 'read', A), delta({ index: 0 }, 'read', ''), delta({ index: 0 }, undefined, B)],
  ],
  ['one id', [delta({ index: 1, id: 'x' }, 'read', A), delta({ index: 2, id: 'x' }, 'read', B)]],
  [
    'a name in every piece',
    [
      delta({ index: 0 }, 'read', A.slice(0, 5)),
      delta({ index: 1 }, 'read', B),
      delta({ index: 0 }, 'read', A.slice(5)),
    ],
  ],
  ['objects for arguments', [delta({ id: 'x' }, 'read', JSON.parse(A)), delta({ id: 'y' }, 'read', JSON.parse(B))]],
])('two calls with %s stay two valid calls', async (_, deltas) => {
  const frames = [...deltas.map((piece) => chunk({ tool_calls: [piece] })), chunk({}, 'stop'), data({ choices: [] })];
  const { model, agent } = await talkTo('compatible', [{ frames }, { frames }, 'Done.']);
  expect((await agent.run('go')).text).toBe('Done.');
  expect(model.requests[2].results.map(({ text }) => text.match(/alpha|beta/)?.[0])).toEqual([
    'alpha',
    'beta',
    'alpha',
    'beta',
  ]);
});

test.each([
  `{"name": "read", "arguments": ${A}}`,
  `\`\`\`json\n{"name": "read", "parameters": ${A}}\n\`\`\``,
  `Let me look.\n<tool_call>\n{"name": "read", "arguments": ${A}}\n</tool_call>`,
])('a call written as text runs: %j', async (text) => {
  const { model, agent } = await talkTo('ollama', [text, 'Done.']);
  expect((await agent.run('go')).text).toBe('Done.');
  expect(model.requests[1].results[0].text).toContain('alpha');
});

test('a call written as text needs permission, an unreadable one is explained, and an example is left alone', async () => {
  const example = `You could send {"name": "read", "arguments": ${A}} for that.`;
  const write = '{"name":"write","arguments":{"file_path":"new.txt","content":"x"}}';
  const { project, model, agent } = await talkTo('compatible', [write, '<tool_call><function=read>a.txt', example]);
  expect((await agent.run('go')).text).toBe(example);
  expect(agent.eventsOf('tool_denied')).toHaveLength(1);
  expect(project.exists('new.txt')).toBe(false);
  expect(model.requests[2].results[1].text).toContain('not valid JSON');
});

test('Ollama is given a window and told not to truncate, and truncation that persists is reported', async () => {
  const { model, agent, notices } = await talkTo('ollama', ['Fine.', { text: 'Hm.', usage: { input: 4096 } }]);
  await agent.run('hello');
  expect(model.requests[0].body).toMatchObject({ options: { num_ctx: 32_768 }, truncate: false, shift: false });
  expect(notices()).toBe('');
  await agent.run('some words to fill the window '.repeat(1200));
  expect(notices()).toMatch(/read only 4,096 .* truncated/);
});

test('a first request and its reserved output fit a window of 6,000 tokens', async () => {
  const { model, agent } = await talkTo('anthropic', ['Hi.'], { contextWindow: 6000 });
  await agent.run('hello');
  expect(model.requests).toHaveLength(1);
  expect(model.requests[0].bytes / 4 + model.requests[0].body.max_tokens).toBeLessThan(6000);
});

test('the effort is lowered to one that the model takes, lasts over a resume, and a wrong one is refused', async () => {
  const { project, model, agent } = await talkTo('groq', ['Hi.', 'Again.']);
  expect((await agent.run('/effort MAX')).text).toContain('runs at high');
  expect((await agent.run('/effort huge')).text).toContain('low, medium, high');
  await agent.run('go');
  await agent.close();
  await project.agent({ resume: 'latest' }).run('more');
  expect(model.requests.map(({ body }) => body.reasoning_effort)).toEqual(['high', 'high']);
});

test('after a reply with a dozen calls, the cached end of the request before stays within reach', async () => {
  const many = { calls: Array.from({ length: 12 }, (_, i) => call('read', { file_path: 'a.txt', limit: i + 1 })) };
  const { model, agent } = await talkTo('anthropic', [many, read('b.txt'), 'Done.']);
  await agent.run('go');
  const marked = model.requests.map(({ body }) =>
    body.messages.findIndex(({ content }) => content.at(-1).cache_control),
  );
  expect(marked).toEqual([-1, model.requests[0].body.messages.length - 1, -1]);
  expect(model.requests.map(({ body }) => body.cache_control?.type)).toEqual(Array(3).fill('ephemeral'));
});

test('OpenAI reasoning whose answer was stopped halfway is not sent back alone', async () => {
  const { model, agent } = await talkTo('openai', [
    { reasoning: 'Hm', text: 'one two', chunk: 2, stallAfter: 7 },
    'Next.',
  ]);
  const running = agent.run('go');
  await expect.poll(() => shownText(agent)).toBe('one ');
  agent.send({ type: 'stop' });
  await running;
  expect((await agent.run('more')).text).toBe('Next.');
  expect(model.rejections).toEqual([]);
});

test("an output limit of the user's own is sent as it is", async () => {
  const settings = { models: { [MODELS.openai]: { maxOutput: 100_000 } } };
  const { model, agent } = await talkTo('openai', ['Hi.'], { settings });
  await agent.run('go');
  expect(model.requests[0].body.max_output_tokens).toBe(100_000);
});

const PAGE = { url: 'https://example.invalid/a', title: 'A page' };
const cited = { type: 'output_text', text: 'Found.', annotations: [{ type: 'url_citation', ...PAGE }] };
const grounding = { groundingChunks: [{ web: { uri: PAGE.url, title: PAGE.title } }] };

test.each([
  [
    'anthropic',
    'web_search_20250305',
    [
      event('content_block_start', { index: 0, content_block: { type: 'text', text: 'Found.' } }),
      event('content_block_delta', { index: 0, delta: { type: 'citations_delta', citation: PAGE } }),
      event('message_stop'),
    ],
  ],
  [
    'openai',
    '"type":"web_search"',
    [
      event('response.output_item.done', { item: { type: 'message', content: [cited] } }),
      event('response.completed', { response: {} }),
    ],
  ],
  [
    'gemini',
    'googleSearch',
    [
      data({
        candidates: [{ content: { parts: [{ text: 'Found.' }] }, groundingMetadata: grounding, finishReason: 'STOP' }],
      }),
    ],
  ],
])(
  "%s: a web search uses the provider's own tool, gives its sources and is counted",
  async (provider, tool, frames) => {
    const script = [call('web_search', { query: 'news' }), { frames }, 'Done.'];
    const { model, agent } = await talkTo(provider, script, { permissionMode: 'bypassPermissions' });
    await agent.run('go');
    expect(JSON.stringify(model.requests[1].body.tools)).toContain(tool);
    expect(model.requests[2].results[0].text).toContain(`Found.\n- ${PAGE.title}: ${PAGE.url}`);
    expect(agent.eventsOf('usage')).toHaveLength(3);
  },
);
