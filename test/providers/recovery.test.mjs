import { expect, test } from 'vitest';
import { event } from '../support/model/frames.mjs';
import { call } from '../support/project.mjs';
import { MODELS, PNG, PROVIDERS, shownText, talkTo } from './models.mjs';

const NOW = { 'retry-after-ms': '1' };
const NO_QUOTA = {
  status: 429,
  error: { error: { code: 'insufficient_quota', message: 'You exceeded your current quota.' } },
};
const streamedError = (type, message) => ({ frames: [event('error', { error: { type, message } })] });

test.each([
  ...PROVIDERS.map((provider) => [provider, 'a header', { status: 429, headers: { 'retry-after': '3' } }]),
  ['anthropic', 'mid-stream', streamedError('rate_limit_error', 'Please try again in 3s.')],
  ['openai', 'mid-stream', streamedError('rate_limit_exceeded', 'Please try again in 3000ms.')],
  [
    'gemini',
    'the body',
    { status: 429, error: { error: { message: 'You exceeded your current quota', details: [{ retryDelay: '3s' }] } } },
  ],
])('%s: a rate limit with a hint in %s starts a countdown that can be cancelled', async (provider, _, reply) => {
  const { model, agent } = await talkTo(provider, () => reply);
  agent.subscribe(({ type }) => type === 'retry' && agent.send({ type: 'stop' }));
  expect((await agent.run('go')).outcome).toBe('stopped');
  expect(agent.eventsOf('retry')).toMatchObject([{ attempt: 1, delayMs: 3000 }]);
  expect(model.requests).toHaveLength(1);
});

test('failures that pass are tried again with the same request, up to the limit', async () => {
  const failing = [429, 529, 408].map((status) => ({ status, headers: NOW }));
  const { model, agent } = await talkTo('anthropic', [...failing, 'Through.', ...failing, ...failing], {
    settings: { maxRetries: 3 },
  });
  expect((await agent.run('go')).text).toBe('Through.');
  expect(model.requests[3].body).toEqual(model.requests[0].body);
  expect(await agent.run('more')).toMatchObject({ outcome: 'failed', text: expect.stringContaining('after 4 tries') });
});

test.each([
  ['openai', NO_QUOTA, /quota/],
  [
    'anthropic',
    { status: 429, error: { error: { message: 'Limit.', details: { error_code: 'enforced_spend_limit_reached' } } } },
    /quota/,
  ],
  ['anthropic', { status: 400, error: 'Your credit balance is too low.' }, /quota/],
  [
    'groq',
    { status: 413, error: 'Request too large for model on tokens per minute (TPM): Limit 6000, Requested 9000' },
    /in a minute/,
  ],
  ['anthropic', { status: 429, headers: { 'retry-after': '7200' } }, /in 7200 s/],
  ['anthropic', { status: 500, headers: { 'x-should-retry': 'false' } }, /refused/],
  ['ollama', { status: 404, error: "model 'local:8b' not found" }, /ollama pull local:8b/],
  [
    'compatible',
    { frames: ['<html>Welcome</html>'], headers: { 'content-type': 'text/html' } },
    /web page.*TONGS_BASE_URL/,
  ],
])('%s: a failure that no retry cures is reported at once (%#)', async (provider, reply, message) => {
  const { model, agent } = await talkTo(provider, () => reply);
  expect(await agent.run('go')).toMatchObject({ outcome: 'failed', text: expect.stringMatching(message) });
  expect(model.requests).toHaveLength(1);
});

test('a stream of nothing but pings counts as stalled', async () => {
  const text = (piece) => event('content_block_delta', { index: 0, delta: { type: 'text_delta', text: piece } });
  const pinging = { frames: [text('one '), text('two'), ...Array(5000).fill(event('ping'))], chunkMs: 20 };
  const { agent, notices } = await talkTo('anthropic', ({ index }) => (index ? 'Whole.' : pinging), {
    settings: { stallSeconds: 0.4 },
  });
  expect((await agent.run('go')).text).toBe('Whole.');
  expect(agent.eventsOf('retry')[0].cause).toContain('stalled');
  expect(notices()).toContain('has sent nothing');
  expect(shownText(agent)).toBe('Whole.');
});

test('out of quota, the conversation goes on with the fallback at another vendor, and says so', async () => {
  const script = [
    { reasoning: 'Hm.', calls: [call('read', { file_path: 'a.txt' })] },
    NO_QUOTA,
    'From Gemini.',
    'Still.',
  ];
  const { model, agent, notices } = await talkTo('openai', script, { fallbackModels: [MODELS.gemini] });
  expect((await agent.run('go')).text).toBe('From Gemini.');
  expect(notices()).toMatch(/quota.*Falling back to gemini\//);
  await agent.run('more');
  expect(model.requests.map(({ protocol }) => protocol)).toEqual(['responses', 'responses', 'gemini', 'gemini']);
});

test('a fallback without a key is passed over', async () => {
  const settings = {
    fallbackModels: ['other/m', 'haiku'],
    providers: { other: { baseUrl: 'http://other.invalid', keyEnv: 'OTHER_KEY' } },
  };
  const { agent, notices } = await talkTo('openai', [NO_QUOTA, 'From Haiku.'], { settings });
  expect((await agent.run('go')).text).toBe('From Haiku.');
  expect(notices()).toContain('Set OTHER_KEY');
});

test('a refused signature gets one retry with a cleaned history', async () => {
  const refusal = { status: 400, error: 'Invalid `signature` in `thinking` block: bound to a different conversation' };
  const { model, agent } = await talkTo('anthropic', [{ reasoning: 'Hm.', text: 'One.' }, refusal, 'Two.', refusal]);
  await agent.run('go');
  expect((await agent.run('more')).text).toBe('Two.');
  expect(model.requests.map(({ body }) => JSON.stringify(body.messages).includes('"signature"'))).toEqual([
    false,
    true,
    false,
  ]);
  expect((await agent.run('again')).outcome).toBe('failed');
  expect(model.requests).toHaveLength(4);
});

test('thinking that is stopped before its signature is not sent back', async () => {
  const { model, agent } = await talkTo('anthropic', [
    { reasoning: 'Half a thought', chunk: 4, stallAfter: 4 },
    'Next.',
  ]);
  agent.subscribe(({ type }) => type === 'delta' && !model.requests[1] && agent.send({ type: 'stop' }));
  await agent.run('go');
  expect((await agent.run('more')).text).toBe('Next.');
  expect(JSON.stringify(model.requests[1].body.messages)).not.toContain('Half');
});

test('an image that the provider refuses, or that is no image, becomes a note', async () => {
  const script = ({ body }) =>
    JSON.stringify(body).includes(PNG) ? { status: 400, error: 'Could not process image' } : 'Fine.';
  const { model, agent } = await talkTo('anthropic', script);
  const image = (data) => ({ type: 'image', mediaType: 'image/png', data });
  expect((await agent.run({ text: 'look', images: [image(btoa('<html>'))] })).text).toBe('Fine.');
  expect(model.requests[0].text).toContain('not a PNG');
  expect((await agent.run({ text: 'look', images: [image(PNG)] })).text).toBe('Fine.');
  await agent.run('more');
  expect(model.requests).toHaveLength(4);
  expect(model.requests[3].text).toContain('the provider refused it');
});

test('after a kill in the middle of three calls, a resume sends three results and reruns nothing', async () => {
  const calls = [
    call('read', { file_path: 'a.txt' }),
    call('bash', { command: 'echo x >> ran; sleep 20' }),
    call('bash', { command: 'touch late' }),
  ];
  const { project, model } = await talkTo('anthropic', [{ calls }, 'Resumed.']);
  const child = project.start(['-p', 'go', '--permission-mode', 'bypassPermissions']);
  await expect.poll(() => project.exists('ran') && project.read('ran')).toBe('x\n');
  child.kill('SIGKILL');
  await child.finished;
  expect(await project.run(['-c', '-p', 'more'])).toMatchObject({ code: 0, stdout: 'Resumed.\n' });
  expect(model.requests[1].results.map(({ text }) => text.match(/alpha|unknown/)?.[0])).toEqual([
    'alpha',
    'unknown',
    'unknown',
  ]);
  expect([project.read('ran'), project.exists('late')]).toEqual(['x\n', false]);
});

test('a provider from the SDK is asked, counted, and stopped even if it ignores the signal', async () => {
  const usage = { input: 5, output: 2, cacheRead: 0, cacheWrite: 0 };
  const replies = [
    { role: 'assistant', content: [{ type: 'text', text: 'Mine.' }], stopReason: 'end', usage },
    new Promise(() => {}),
  ];
  const providers = { own: { complete: async () => replies.shift() } };
  const { agent } = await talkTo('anthropic', [], { model: 'own/x', providers });
  expect((await agent.run('go')).text).toBe('Mine.');
  expect(agent.eventsOf('usage')).toMatchObject([{ model: 'own/x', usage }]);
  const running = agent.run('more');
  await expect.poll(() => replies).toEqual([]);
  agent.send({ type: 'stop' });
  expect((await running).outcome).toBe('stopped');
});

test.each(PROVIDERS)('%s: a whole reply counts although the server never closes the stream', async (provider) => {
  const script = [{ text: 'Whole.', lingers: true }];
  const { agent } = await talkTo(provider, script, { settings: { stallSeconds: 0.5 } });
  expect(await agent.run('go')).toMatchObject({ outcome: 'done', text: 'Whole.' });
});

test.each([
  (input, output) => `input length and \`max_tokens\` exceed context limit: ${input} + ${output} > 6000`,
  (input, output) => `prompt is too long: ${input + output} tokens > 6000 maximum`,
  () => 'Input plus max_tokens must not pass 6,000 tokens',
  (_, output) => `max_tokens: ${output} > 2048, which is the maximum allowed number of output tokens for this model`,
])('a server that refuses the reserved output is asked for less from then on (%#)', async (words) => {
  const script = ({ bytes, body }) =>
    bytes / 4 + body.max_tokens > 6000 ? { status: 400, error: words(Math.ceil(bytes / 4), body.max_tokens) } : 'Fits.';
  const { model, agent } = await talkTo('anthropic', script);
  for (const text of ['hello', 'more']) expect((await agent.run(text)).text).toBe('Fits.');
  expect(model.requests).toHaveLength(3);
});

test('a chunk that counts only the prompt does not pass for the end of the reply', async () => {
  const chunks = [{ choices: [], usage: { prompt_tokens: 9 } }, { choices: [{ delta: { content: 'Half' } }] }];
  const frames = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`);
  const { agent } = await talkTo('compatible', [{ frames }, 'Whole.']);
  expect((await agent.run('go')).text).toBe('Whole.');
});

test('an empty reply does not end the run in silence', async () => {
  const { agent, notices } = await talkTo('gemini', ['']);
  await agent.run('go');
  expect(notices()).toContain('empty reply');
});
