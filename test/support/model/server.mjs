// A scripted model on loopback. It speaks the real wire protocols and rejects what the real APIs reject.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { anthropic } from './anthropic.mjs';
import { chat } from './chat.mjs';
import { checkPairs, demand, isTestKey, Rejection } from './checks.mjs';
import { gemini } from './gemini.mjs';
import { ollama } from './ollama.mjs';
import { responses } from './responses.mjs';

export const KEY = 'dummy-key-for-tests-0000';

const PROTOCOLS = { anthropic, responses, chat, gemini, ollama };

const ENVIRONMENTS = {
  anthropic: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }),
  openai: (url) => ({ OPENAI_BASE_URL: `${url}/v1`, OPENAI_API_KEY: KEY }),
  gemini: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
  groq: (url) => ({ GROQ_BASE_URL: url, GROQ_API_KEY: KEY }),
  openrouter: (url) => ({ OPENROUTER_BASE_URL: `${url}/v1`, OPENROUTER_API_KEY: KEY }),
  deepseek: (url) => ({ DEEPSEEK_BASE_URL: `${url}/v1`, DEEPSEEK_API_KEY: KEY }),
  mistral: (url) => ({ MISTRAL_BASE_URL: `${url}/v1`, MISTRAL_API_KEY: KEY }),
  xai: (url) => ({ XAI_BASE_URL: `${url}/v1`, XAI_API_KEY: KEY }),
  compatible: (url) => ({ TONGS_BASE_URL: `${url}/v1` }),
  ollama: (url) => ({ OLLAMA_HOST: url }),
};

/** What a client may ask without using the model. */
const LOOKUPS = {
  '/v1/models': ({ authorization = KEY }) => {
    demand(isTestKey(authorization), 'Incorrect API key provided.', 401);
    return { data: [{ id: 'served-model' }] };
  },
  '/v1beta/models': (headers) => {
    demand(isTestKey(headers['x-goog-api-key']), 'API key not valid. Please pass a valid API key.');
    return { models: [{ name: 'models/served-model' }] };
  },
  '/api/tags': () => ({ models: [{ name: 'local:8b' }] }),
  '/api/show': () => ({
    capabilities: ['completion', 'tools', 'thinking', 'vision'],
    model_info: { 'llama.context_length': 131_072 },
  }),
};

export const call = (name, input = {}) => ({ name, input });

/**
 * `script` is a list of replies, or a function of the request that returns one. An item may be such a function too.
 *
 * A reply is a string, a `call()`, or an object with any of:
 *   text, reasoning, calls   the content; a call's string input is streamed as it is
 *   stop                     the protocol's own stop reason
 *   usage                    { input, output, cacheRead, cacheWrite }; by default, bytes / 4
 *   delayMs, chunk, chunkMs  a wait before the reply; characters per delta, and the wait between deltas
 *   cutAfter, stallAfter     close, or fall silent, after this many frames
 *   lingers                  leave the stream open after the last frame
 *   frames                   raw frames to send instead
 *   status, headers, error   an HTTP failure; `error` is a message or a whole body
 *
 * A request has `protocol`, `path`, `headers`, `body`, `bytes`, `model`, `system`, `tools` ({ name, description, schema }),
 * `messages` ({ role, text, calls, results }), `results` ({ id, text, isError }), `text` (all that the model reads),
 * `index`, `at` and later `finishedAt`. A rejected one is in `rejections` instead of `requests`.
 *
 * `providers` names those that `model.env` points here. `signatures: false` accepts ones that it did not make.
 */
export async function startModel(script, options = {}) {
  const { window = Number.POSITIVE_INFINITY, keep = true, providers = ['anthropic'], signatures = true } = options;
  const model = { requests: [], rejections: [], count: 0, connections: 0 };

  async function handle(incoming, response) {
    const raw = Buffer.concat(await incoming.toArray());
    const path = incoming.url.split('?')[0];
    if (LOOKUPS[path]) return lookUp(LOOKUPS[path], incoming, response);
    const [name, protocol] = Object.entries(PROTOCOLS).find(([, known]) => known.path.test(path)) ?? [];
    if (!protocol) return sendJson(response, 404, { error: { message: `No such path: ${path}` } });
    const request = { protocol: name, path, headers: incoming.headers, bytes: raw.length, at: performance.now() };
    try {
      request.body = JSON.parse(raw);
      Object.assign(request, protocol.read(request, { signatures }));
      checkPairs(request.messages);
      if (tokens(raw.length) > window) throw new Rejection(protocol.overflow(tokens(raw.length), window));
      request.results = request.messages.flatMap((message) => message.results);
      request.text = [
        request.system,
        ...request.messages.flatMap((m) => [...m.results.map((r) => r.text), m.text]),
      ].join('\n');
      request.index = model.count++;
      if (keep) model.requests.push(request);
      await answer(response, protocol, request, await replyTo(request, script));
    } catch (error) {
      model.rejections.push(error.message);
      const status = error.status ?? 400;
      if (response.headersSent) response.destroy();
      else sendJson(response, status, protocol.error(status, error.message));
    }
  }

  const server = createServer({ noDelay: true, keepAliveTimeout: 60_000 }, (incoming, response) =>
    handle(incoming, response).catch(() => response.destroy()),
  );
  server.on('connection', () => model.connections++);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  model.url = `http://127.0.0.1:${server.address().port}`;
  model.env = Object.assign({}, ...providers.map((provider) => ENVIRONMENTS[provider](model.url)));
  model.close = () => {
    server.close();
    server.closeAllConnections();
  };
  return model;
}

const tokens = (bytes) => Math.ceil(bytes / 4);

async function replyTo(request, script) {
  const step = Array.isArray(script) ? script[request.index] : script;
  const reply = typeof step === 'function' ? await step(request) : step;
  if (reply === undefined) throw new Rejection(`The script has no reply ${request.index + 1}.`);
  if (typeof reply === 'string') return { text: reply };
  return reply.name ? { calls: [reply] } : reply;
}

function lookUp(answerTo, incoming, response) {
  try {
    sendJson(response, 200, answerTo(incoming.headers));
  } catch ({ status, message }) {
    sendJson(response, status, { error: { message } });
  }
}

function sendJson(response, status, body, headers) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function answer(response, protocol, request, reply) {
  const { text = '', reasoning, status = 200, headers, error = `Scripted ${status}.`, chunk, chunkMs } = reply;
  if (reply.delayMs) await sleep(reply.delayMs, null, { ref: false });
  if (status !== 200)
    return sendJson(response, status, typeof error === 'string' ? protocol.error(status, error) : error, headers);

  const unique = crypto.randomUUID().slice(0, 8);
  const calls = (reply.calls ?? []).map(({ name, input, id }, i) => ({
    id: id ?? `call_${unique}_${i}`,
    name,
    json: typeof input === 'string' ? input : JSON.stringify(input),
  }));
  const output = tokens(text.length + calls.reduce((sum, { json }) => sum + json.length, 0));
  const usage = { input: tokens(request.bytes), output, cacheRead: 0, cacheWrite: 0, ...reply.usage };
  const pieces = (whole) => whole.match(new RegExp(`.{1,${chunk ?? ''}}`, 'gsu')) ?? [];
  const content = { id: unique, text, reasoning, calls, usage, stop: reply.stop, pieces };

  response.writeHead(200, { 'content-type': protocol.contentType ?? 'text/event-stream', ...headers });
  let sent = 0;
  for (const frame of reply.frames ?? protocol.stream(content, request)) {
    if (response.destroyed || sent === reply.stallAfter) return;
    if (sent++ === reply.cutAfter) break;
    response.write(frame);
    if (chunkMs) await sleep(chunkMs, null, { ref: false });
  }
  request.finishedAt = performance.now();
  if (!reply.lingers) response.end();
}
