// The variables by which Claude Code is pointed at a gateway or a cloud.
import { CLAUDE_ALIASES, type Protocol, VENDORS } from '../catalogue/vendors.ts';

type Env = NodeJS.ProcessEnv;

const BEDROCK_ID = /^([\w-]+\.)?anthropic\.claude|^arn:aws[\w-]*:bedrock:/;

export const isOn = (value: string | undefined): boolean => /^(1|true|yes|on)$/i.test(value?.trim() ?? '');

/** The cloud that has been switched on in place of Anthropic's own API. */
export const chosenCloud = (env: Env): string | undefined =>
  Object.keys(VENDORS).find((name) => isOn(env[VENDORS[name]?.cloud?.switchVariable ?? '']));

/** An alias, one of Claude's ids or the value of `ANTHROPIC_MODEL`, as `PROVIDER/ID`. */
export function claudeModel(name: string, env: Env): string | undefined {
  const alias = name.toLowerCase().replace(/^(default|opusplan)$/, 'sonnet');
  const provider = chosenCloud(env) ?? (BEDROCK_ID.test(name) && !env.ANTHROPIC_BASE_URL ? 'bedrock' : 'anthropic');
  if (Object.hasOwn(CLAUDE_ALIASES, alias)) {
    const own =
      env[`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`] || (alias === 'haiku' && env.ANTHROPIC_SMALL_FAST_MODEL);
    return `${provider}/${own || `${VENDORS[provider]?.cloud?.claudePrefix ?? ''}${CLAUDE_ALIASES[alias]}`}`;
  }
  const isClaudes =
    name.startsWith('claude-') || BEDROCK_ID.test(name) || env.ANTHROPIC_MODEL?.replace(/\[.*/, '').trim() === name;
  return name && isClaudes ? `${provider}/${name}` : undefined;
}

/** `ANTHROPIC_CUSTOM_HEADERS` has one `Name: value` on each line. */
export function customHeaders(env: Env): Record<string, string> {
  const lines = env.ANTHROPIC_CUSTOM_HEADERS?.matchAll(/^\s*([\w-]+)\s*:[ \t]*(.*?)\s*$/gm) ?? [];
  return Object.fromEntries(Array.from(lines, ([, name, value]) => [name, value]));
}

/** The SDK sends any key as the bearer, and many gateways look only here. A token is never a key. */
export function apiKeyHeader(env: Env, key: string | undefined, keySource: string): Record<string, string> {
  const apiKey = keySource === 'ANTHROPIC_AUTH_TOKEN' ? env.ANTHROPIC_API_KEY?.trim() : key;
  return apiKey ? { 'x-api-key': apiKey } : {};
}

/** A cloud can be set up twice, for Claude and for its other models. Either serves where the other is absent. */
export function ownFirst(variables: string[], protocol: Protocol): string[] {
  const isOther = (name: string): number => Number(name.startsWith('ANTHROPIC_') !== (protocol === 'anthropic'));
  return variables.toSorted((a, b) => isOther(a) - isOther(b));
}
