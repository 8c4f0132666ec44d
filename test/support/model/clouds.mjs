// Bedrock, Vertex and Azure in front of the scripted model. Paths, signatures and framing are written from the clouds'
// references, without their libraries.
import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { crc32 } from 'node:zlib';
import { demand } from './checks.mjs';
import { KEY } from './server.mjs';

export const AWS = { id: 'dummy-aws-id', secret: 'dummy-aws-secret-0000', token: 'dummy-aws-session-0000' };
export const TOKEN = 'dummy-cloud-token-0000';

/** Keeps each credential chain from asking a metadata address. */
export const NO_METADATA = {
  AWS_EC2_METADATA_DISABLED: 'true',
  METADATA_SERVER_DETECTION: 'none',
  AZURE_TOKEN_CREDENTIALS: 'AzureCliCredential',
};

const sha256 = (data) => createHash('sha256').update(data).digest('hex');
const hmac = (key, text) => createHmac('sha256', key).update(text).digest();

/** Returns the region that the request was signed for. */
function checkSignature({ url, headers }, raw) {
  const form =
    /^AWS4-HMAC-SHA256 Credential=([^/]+)\/(\d{8}\/([\w-]+)\/bedrock\/aws4_request), SignedHeaders=(\S+), Signature=(\w+)$/;
  const [, id, scope, region, names, signature] = headers.authorization?.match(form) ?? [];
  demand(id === AWS.id, 'The security token included in the request is invalid.', 403);
  const signed = names.split(';');
  demand(
    ['host', 'x-amz-date', 'x-amz-security-token'].every((name) => signed.includes(name)),
    'A header is not signed.',
    403,
  );
  const path = url.split('/').map(encodeURIComponent).join('/');
  const request = ['POST', path, '', ...signed.map((name) => `${name}:${headers[name]}`), '', names, sha256(raw)];
  const text = ['AWS4-HMAC-SHA256', headers['x-amz-date'], scope, sha256(request.join('\n'))].join('\n');
  const expected = [...scope.split('/'), text].reduce(hmac, `AWS4${AWS.secret}`).toString('hex');
  demand(signature === expected, 'The request signature we calculated does not match the signature you provided.', 403);
  return region;
}

function uint32(value) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

const checked = (...parts) => Buffer.concat([...parts, uint32(crc32(Buffer.concat(parts)))]);

/** An error within the stream is an exception of Bedrock's own. */
function binaryFrame(json) {
  const { error } = JSON.parse(json);
  const fields = error
    ? { ':message-type': 'exception', ':exception-type': error.type }
    : { ':message-type': 'event', ':event-type': 'chunk' };
  const header = ([name, value]) => [name.length, ...Buffer.from(name), 7, 0, value.length, ...Buffer.from(value)];
  const head = Buffer.from(Object.entries(fields).flatMap(header));
  const body = Buffer.from(
    JSON.stringify(error ? { message: error.message } : { bytes: Buffer.from(json).toString('base64') }),
  );
  return checked(checked(uint32(16 + head.length + body.length), uint32(head.length)), head, body);
}

function claudeBody({ anthropic_version: version, anthropic_beta: _, ...body }, refused) {
  demand(version, 'anthropic_version: Field required');
  for (const field of refused) demand(!(field in body), `${field}: Extra inputs are not permitted`);
  return body;
}

const hasToken = ({ headers }) => headers.authorization === `Bearer ${TOKEN}`;
const VERTEX = '/projects/my-project/locations/[\\w-]+/publishers';

/** Each turns a request into the one that the vendor's own API takes. */
const ROUTES = [
  [
    /^\/model\/([^/]+)\/invoke-with-response-stream$/,
    (incoming, raw, model) => ({
      region: hasToken(incoming) ? undefined : checkSignature(incoming, raw),
      path: '/v1/messages',
      body: { ...claudeBody(JSON.parse(raw), ['model', 'stream', 'cache_control']), model: decodeURIComponent(model) },
      isBinary: true,
    }),
  ],
  [
    new RegExp(`^/v1${VERTEX}/anthropic/models/([^/]+):streamRawPredict$`),
    (incoming, raw, model) => {
      demand(hasToken(incoming), 'Request had invalid authentication credentials.', 401);
      demand(JSON.parse(raw).stream, 'stream must be true');
      return { path: '/v1/messages', body: { ...claudeBody(JSON.parse(raw), ['model', 'cache_control']), model } };
    },
  ],
  [
    new RegExp(`^/v1beta1${VERTEX}/google/models/([^/]+):streamGenerateContent\\?alt=sse$`),
    (incoming, _, model) => {
      demand(hasToken(incoming) && !incoming.headers['x-goog-api-key'], 'API keys are not supported by this API.', 401);
      return { path: `/v1beta/models/${model}:streamGenerateContent` };
    },
  ],
  [
    /^\/(?:openai|anthropic)(\/v1\/(?:responses|chat\/completions|messages))$/,
    (incoming, raw, path) => {
      const key = incoming.headers[path === '/v1/messages' ? 'x-api-key' : 'api-key'];
      if (incoming.headers['x-amz-date']) checkSignature(incoming, raw);
      else demand(key ? key === KEY && !incoming.headers.authorization : hasToken(incoming), 'Access denied.', 401);
      return { path };
    },
  ],
];

/** `calls` holds each `url`, its `headers` and the `region` of its signature. `/token` is Google's token exchange. */
export async function startClouds(model) {
  const clouds = { calls: [], exchanges: 0 };
  async function handle(incoming, response) {
    const raw = Buffer.concat(await incoming.toArray());
    if (incoming.url === '/token') {
      clouds.exchanges++;
      response.setHeader('content-type', 'application/json');
      return response.end(JSON.stringify({ access_token: TOKEN, token_type: 'Bearer', expires_in: 3600 }));
    }
    const [pattern, translate] = ROUTES.find(([known]) => known.test(incoming.url)) ?? [];
    demand(pattern, `No such path: ${incoming.url}`, 404);
    const { path, body, region, isBinary } = translate(incoming, raw, incoming.url.match(pattern)[1]);
    clouds.calls.push({ url: incoming.url, headers: incoming.headers, region });
    const headers = { authorization: `Bearer ${KEY}`, 'x-goog-api-key': KEY };
    const answer = await fetch(model.url + path, { method: 'POST', headers, body: body ? JSON.stringify(body) : raw });
    const text = await answer.text();
    if (!isBinary || !answer.ok)
      return response.writeHead(answer.status, { 'content-type': answer.headers.get('content-type') }).end(text);
    const frames = Buffer.concat(Array.from(text.matchAll(/^data: (.*)/gm), ([, json]) => binaryFrame(json)));
    response.setHeader('content-type', 'application/vnd.amazon.eventstream');
    // Packets do not end where frames do.
    for (let at = 0; at < frames.length; at += 97)
      await new Promise((done) => response.write(frames.subarray(at, at + 97), done));
    response.end();
  }
  const server = createServer((incoming, response) =>
    handle(incoming, response).catch(({ status = 400, message }) => {
      model.rejections.push(message);
      response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ message }));
    }),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close().closeAllConnections();
  return Object.assign(clouds, { url: `http://127.0.0.1:${server.address().port}`, close });
}
