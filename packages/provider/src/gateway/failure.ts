import { causesOf, codeOf, ModelError, type ModelErrorKind, messageOf, UserError } from '@tongs/foundation';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import { OVERFLOW } from '../catalogue/refusals.ts';
import { HttpFailure } from '../transport/fetch.ts';
import type { Endpoint } from './endpoints.ts';

export { refusedPart } from '../catalogue/refusals.ts';

const MAX_DETAIL = 300;
const UNREACHABLE =
  /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|EHOSTUNREACH|ENETUNREACH|ETIMEDOUT|EPROTO|HPE_)|CERT|SSL|TLS|UNABLE_TO/;
const UNKNOWN_ISSUER = /SELF_SIGNED|UNABLE_TO/;

const QUOTA =
  /insufficient_quota|spend_limit_reached|credit balance|insufficient (balance|credits)|usage limit|per ?day/i;
const OVER_CAP = /request too large.*(per min|TPM)/is;
const RATE_LIMIT = /rate.?limit|too many requests|RESOURCE_EXHAUSTED|throttl/i;
const BAD_KEY = /authentication_error|invalid_api_key|API key not valid|API_KEY_INVALID/i;
const BAD_SIGNATURE =
  /signature|bound to a different conversation|encrypted.content(?!.? is not supported)|`thinking` block|be `thinking`|`redacted_thinking`|type 'reasoning'|items are not persisted/i;

interface Failed {
  endpoint: Endpoint;
  key?: string;
  modelId?: string;
}

/** What the server said, whole. */
export function answerIn(error: unknown): string {
  const http = causesOf(error).find((cause) => cause instanceof HttpFailure);
  const inStream = (error as { error?: unknown } | undefined)?.error;
  return http?.message ?? (inStream ? JSON.stringify(inStream) : messageOf(error));
}

/** Sorts whatever a request threw into the kinds that the gateway acts on, in words that name cause and cure. */
export function explainFailure(error: unknown, failed: Failed): UserError {
  // The SDKs wrap what their `fetch` throws.
  const causes = causesOf(error);
  const known = causes.find((cause) => cause instanceof UserError);
  if (known) return known;

  const { provider, baseUrl, urlSource } = failed.endpoint;
  const code = causes.map(codeOf).findLast((found) => typeof found === 'string' && /^[A-Z_]+$/.test(found));
  if (code && UNREACHABLE.test(code)) {
    const usual = failed.endpoint.local ? 'Start the server, or check' : 'Check the network, the proxy and';
    const cure = UNKNOWN_ISSUER.test(code) ? 'Name its certificate authority in NODE_EXTRA_CA_CERTS, or check' : usual;
    const message = `Cannot reach ${provider} at ${new URL(baseUrl).origin} (${code}). ${cure} ${urlSource}.`;
    return new ModelError('unreachable', message);
  }
  if (code === 'ECONNRESET' || code === 'EPIPE') {
    return new ModelError('transient', `The connection to ${provider} at ${new URL(baseUrl).origin} broke off.`);
  }

  const http = causes.find((cause) => cause instanceof HttpFailure);
  const text = answerIn(error);
  const status = http?.status ?? Number(text.match(/"(?:code|status_code)": ?([45]\d\d)\b/)?.[1] ?? 0);
  const hint = retryHint(text, http);
  const kind = kindOf(status, text, hint, http);
  const detail = detailOf(failed.key ? text.replaceAll(failed.key, '[key]') : text);
  return new ModelError(kind, wordsFor(kind, status, detail, failed), hint);
}

function kindOf(status: number, text: string, hint: number | undefined, http: HttpFailure | undefined): ModelErrorKind {
  const spent = /exceeded your current quota/i.test(text) && hint === undefined;
  if (status === 402 || QUOTA.test(text) || OVER_CAP.test(text) || spent) return 'quota';
  if (status === 401 || status === 403 || BAD_KEY.test(text)) return 'auth';
  const shouldRetry = http?.headers.get('x-should-retry');
  if (status === 429 || RATE_LIMIT.test(text)) return shouldRetry === 'false' ? 'quota' : 'rate_limit';
  if (status === 413 || OVERFLOW.some((wording) => wording.test(text))) return 'overflow';
  // A chat template's complaint comes as a server error.
  if (/Jinja Exception|TemplateError|requires --jinja/.test(text)) return 'bad_request';
  const refused = status ? status < 500 && status !== 408 && status !== 409 : /invalid_(request|prompt)/.test(text);
  if (refused && BAD_SIGNATURE.test(text)) return 'bad_signature';
  if (/image input|process image/i.test(text) || (refused && status !== 404 && /image/i.test(text))) return 'bad_image';
  // Groq reports a model's garbled call as a bad request, and another try usually gives a good one.
  if (shouldRetry === 'true' || text.includes('tool_use_failed')) return 'transient';
  return refused || shouldRetry === 'false' ? 'bad_request' : 'transient';
}

function wordsFor(kind: ModelErrorKind, status: number, detail: string, { endpoint, modelId }: Failed): string {
  const { provider, keySource, urlSource } = endpoint;
  const said = `(${[status || '', detail].filter(Boolean).join(': ')})`;
  switch (kind) {
    case 'auth':
      if (endpoint.cloud)
        return `${provider} did not accept ${keySource} ${said}. Check your access to this model. ${endpoint.cloud.cure}.`;
      return `${provider} did not accept the API key ${said}. Check ${keySource}.`;
    case 'quota':
      return OVER_CAP.test(detail)
        ? `The request is larger than ${provider} allows in a minute ${said}. Use /compact, or choose another model.`
        : `The quota at ${provider} is used up ${said}. Raise it, or choose another model.`;
    case 'rate_limit':
      return `${provider} hit its rate limit ${said}.`;
    case 'overflow':
      return `The request does not fit the model's context window ${said}.`;
    case 'transient':
      return `${provider} failed ${said}.`;
    default: {
      if (status && status < 400)
        return `${provider} answered with a web page or a redirect (${status}). Check ${urlSource}.`;
      const pull = endpoint.protocol === 'ollama' ? `Run \`ollama pull ${modelId}\`, or check` : 'Check';
      const cure = status === 404 ? ` ${pull} the model's name (\`tongs models\`) and ${urlSource}.` : '';
      return `${provider} refused the request ${said}.${cure}`;
    }
  }
}

/** The message inside a provider's JSON, on one line. */
function detailOf(text: string): string {
  const inner = text.match(/"[mM]essage":\s*"((?:[^"\\]|\\.)*)"/) ?? text.match(/"error":\s*"((?:[^"\\]|\\.)*)"/);
  const plain = inner?.[1]?.replace(/\\[nt]/g, ' ').replace(/\\(["\\])/g, '$1') ?? text.replace(/<[^<>]*>/g, ' ');
  return truncated(collapseSpace(plain).trim(), MAX_DETAIL).replace(/\.$/, '');
}

/** Milliseconds, from a header or from the words of the error. */
function retryHint(text: string, http: HttpFailure | undefined): number | undefined {
  const header = (name: string): string => http?.headers.get(name) ?? 'absent';
  const [, minutes = 0, amount, unit] =
    text.match(/(?:(?:try again|retry) (?:in|after) |"retryDelay":\s*")(?:(\d+)m(?!s))?(\d+(?:\.\d+)?) ?(ms|s)/i) ?? [];
  const hint = [
    Number(header('retry-after-ms')),
    Number(header('retry-after')) * 1000,
    Date.parse(header('retry-after')) - Date.now(),
    Number(minutes) * 60_000 + Number(amount) * (unit === 'ms' ? 1 : 1000),
    Number(text.match(/"retry_after":\s*([\d.]+)/)?.[1]) * 1000,
  ].find(Number.isFinite);
  return hint === undefined ? undefined : Math.max(0, hint);
}
