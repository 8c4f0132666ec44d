import type { Settings, Workspace } from '../settings/index.ts';

/** The ids beside them stay, so that a cloud's own command fails rather than turn to another account. */
export const CLOUD_KEYS = [
  'AWS_BEARER_TOKEN_BEDROCK',
  'AWS_SECRET_ACCESS_KEY',
  'AWS_SESSION_TOKEN',
  'AWS_CONTAINER_AUTHORIZATION_TOKEN',
  'AZURE_OPENAI_API_KEY',
  'AZURE_OPENAI_AD_TOKEN',
  'AZURE_CLIENT_SECRET',
  'AZURE_CLIENT_CERTIFICATE_PASSWORD',
  'AZURE_PASSWORD',
  'ANTHROPIC_FOUNDRY_API_KEY',
];

const PROVIDER_KEYS = [
  ...CLOUD_KEYS,
  'ANTHROPIC_CUSTOM_HEADERS',
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'CLAUDE_CODE_OAUTH_TOKEN',
  'OPENAI_API_KEY',
  'CODEX_API_KEY',
  'GEMINI_API_KEY',
  'GOOGLE_API_KEY',
  'GROQ_API_KEY',
  'OPENROUTER_API_KEY',
  'DEEPSEEK_API_KEY',
  'MISTRAL_API_KEY',
  'XAI_API_KEY',
  'OLLAMA_API_KEY',
  'TONGS_API_KEY',
  'BRAVE_API_KEY',
  'TAVILY_API_KEY',
];

type KeySettings = Pick<Settings, 'providers' | 'passEnv' | 'env'>;

/** The variables that hold tongs's own keys. */
export const keyVariables = ({ providers = {} }: KeySettings): string[] => [
  ...PROVIDER_KEYS,
  ...Object.values(providers).flatMap(({ keyEnv }) => keyEnv ?? []),
];

/** The user's environment with the `env` setting over it. */
export function withConfigured(env: NodeJS.ProcessEnv, settings: Pick<Settings, 'env'>): NodeJS.ProcessEnv {
  const configured = Object.entries(settings.env ?? {}).map(([name, value]) => [name, String(value)]);
  return { ...env, ...Object.fromEntries(configured) };
}

/** For tongs's own requests. A project's `env` is left out, since it must not send a key elsewhere. */
export const ownEnvironment = ({ env, layers }: Pick<Workspace, 'env' | 'layers'>): NodeJS.ProcessEnv =>
  layers.reduce((own, { owner, settings }) => (owner === 'project' ? own : withConfigured(own, settings)), env);

/** The configured environment without tongs's keys, except the ones that `passEnv` names. */
export function childEnvironment(env: NodeJS.ProcessEnv, settings: KeySettings): NodeJS.ProcessEnv {
  const child = withConfigured(env, settings);
  for (const name of keyVariables(settings)) if (!settings.passEnv?.includes(name)) delete child[name];
  return child;
}
