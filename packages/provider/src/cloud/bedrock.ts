import { EventStreamCodec, getChunkedStream } from '@smithy/core/event-streams';
import { fromUtf8, Hash, toUtf8 } from '@smithy/core/serde';
import { SignatureV4 } from '@smithy/signature-v4';
import { ModelError } from '@tongs/foundation';
import { Response } from '../transport/web-classes.ts';
import { type Cloud, type Credentials, segment, withFields, withoutKey } from './cloud.ts';

/** The HTTP status that an exception within a stream stands for. */
const STATUS: Record<string, number> = { throttlingException: 429, validationException: 400 };

export const cloud: Cloud = ({ link, protocol, modelId, env, credentials }) => {
  const region = env.AWS_REGION || env.AWS_DEFAULT_REGION || credentials.region || 'us-east-1';
  const baseUrl = link.baseUrl || `https://bedrock-runtime.${region}.amazonaws.com`;
  const send = async (_url: unknown, init?: RequestInit) => {
    let { headers, body } = withoutKey(init);
    let url = new URL(`${baseUrl}/openai/v1/chat/completions`);
    if (protocol === 'anthropic') {
      const { 'anthropic-version': version, 'anthropic-beta': betas, ...others } = headers;
      headers = others;
      body = withFields(body, { anthropic_version: version, anthropic_beta: betas?.split(',') });
      url = new URL(`${baseUrl}/model/${segment(modelId)}/invoke-with-response-stream`);
    }
    const signed = link.key ? { authorization: `Bearer ${link.key}` } : await signature(url, body, region, credentials);
    const response = await link.fetch(url, { method: 'POST', headers: { ...headers, ...signed }, body });
    if (!response.headers.get('content-type')?.includes('vnd.amazon.eventstream')) return response;
    return new Response(serverSentEvents(response.body as unknown as AsyncIterable<Uint8Array>));
  };
  return { baseUrl, key: link.key, fetch: send as typeof fetch };
};

async function signature(url: URL, body: Buffer, region: string, found: Credentials): Promise<object> {
  const { accessKeyId, secretAccessKey, token: sessionToken } = found;
  if (!accessKeyId || !secretAccessKey) return {};
  const credentials = { accessKeyId, secretAccessKey, sessionToken };
  const signer = new SignatureV4({ service: 'bedrock', region, credentials, sha256: Hash.bind(null, 'sha256') });
  const { protocol, hostname, host, pathname: path } = url;
  return (await signer.sign({ method: 'POST', protocol, hostname, path, headers: { host }, body })).headers;
}

/** Bedrock wraps each of Anthropic's events in a binary frame. */
async function* serverSentEvents(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const codec = new EventStreamCodec(toUtf8, fromUtf8);
  try {
    for await (const frame of getChunkedStream(chunks)) {
      const { headers, body } = codec.decode(frame);
      const { bytes, message } = JSON.parse(toUtf8(body) || '{}');
      const type = String((headers[':exception-type'] ?? headers[':error-code'])?.value ?? '');
      if (!type && !bytes) continue;
      const event = type
        ? { type: 'error', error: { type, code: STATUS[type], message: message ?? headers[':error-message']?.value } }
        : JSON.parse(Buffer.from(bytes, 'base64').toString());
      yield Buffer.from(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
    }
  } catch (error) {
    throw new ModelError('transient', `The stream from bedrock broke off (${(error as Error).message}).`);
  }
}
