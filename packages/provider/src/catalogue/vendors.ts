import type { ModelInfo } from '@tongs/foundation';

export type Protocol = 'anthropic' | 'responses' | 'chat' | 'gemini' | 'ollama';

export interface Vendor {
  protocol: Protocol;
  /** The first that is set holds the key. */
  keyVariables: string[];
  keyOptional?: boolean;
  /** How its keys start, and no other vendor's. */
  keyPrefixes?: string[];
  urlVariable?: string;
  defaultUrl?: string;
  /** What the vendor's own SDK puts after the base URL, where tongs uses another SDK. */
  urlSuffix?: string;
  /** Without one, the server is asked what it has. */
  defaultModel?: string;
  /** Its list of models is open to all, so a key is proved here. */
  keyCheckPath?: string;
  /** It has many more models than the catalogue. */
  listsModels?: boolean;
  /** With no model named, it is tried only after the user's own servers. */
  comesLast?: boolean;
  cloud?: CloudVendor;
}

/** A cloud resells several vendors' models, and has a credential chain for those who have no key. */
export interface CloudVendor {
  /** For the ids that do not speak the vendor's `protocol`. */
  protocols: [RegExp, Protocol][];
  urlVariables: string[];
  /** Claude Code's: the one sends all of Claude's names here, and the other says that a gateway signs the requests. */
  switchVariable: string;
  skipVariable: string;
  /** Any of these shows that it is meant for models. Credentials alone do not. */
  setUpBy: string[];
  claudePrefix?: string;
  /** How to get credentials. */
  cure: string;
}

/** In the order in which they are tried when no model is named. */
export const VENDORS: Record<string, Vendor> = {
  anthropic: {
    protocol: 'anthropic',
    keyVariables: ['ANTHROPIC_AUTH_TOKEN', 'ANTHROPIC_API_KEY'],
    keyPrefixes: ['sk-ant-'],
    urlVariable: 'ANTHROPIC_BASE_URL',
    defaultUrl: 'https://api.anthropic.com',
    defaultModel: 'claude-sonnet-5-6',
  },
  openai: {
    protocol: 'responses',
    keyVariables: ['OPENAI_API_KEY'],
    keyPrefixes: ['sk-proj-', 'sk-svcacct-'],
    urlVariable: 'OPENAI_BASE_URL',
    defaultUrl: 'https://api.openai.com/v1',
    defaultModel: 'gpt-6.2-sol',
  },
  gemini: {
    protocol: 'gemini',
    keyVariables: ['GEMINI_API_KEY'],
    keyPrefixes: ['AIza'],
    urlVariable: 'GOOGLE_GEMINI_BASE_URL',
    defaultUrl: 'https://generativelanguage.googleapis.com',
    defaultModel: 'gemini-3.8-flash',
  },
  groq: {
    protocol: 'chat',
    keyVariables: ['GROQ_API_KEY'],
    keyPrefixes: ['gsk_'],
    urlVariable: 'GROQ_BASE_URL',
    defaultUrl: 'https://api.groq.com',
    urlSuffix: '/openai/v1',
    defaultModel: 'openai/gpt-oss-120b',
  },
  compatible: { protocol: 'chat', keyVariables: ['TONGS_API_KEY'], keyOptional: true, urlVariable: 'TONGS_BASE_URL' },
  ollama: {
    protocol: 'ollama',
    keyVariables: [],
    keyOptional: true,
    urlVariable: 'OLLAMA_HOST',
    defaultUrl: 'http://127.0.0.1:11434',
  },
  openrouter: {
    protocol: 'chat',
    keyVariables: ['OPENROUTER_API_KEY'],
    keyPrefixes: ['sk-or-'],
    keyCheckPath: '/key',
    urlVariable: 'OPENROUTER_BASE_URL',
    defaultUrl: 'https://openrouter.ai/api/v1',
    defaultModel: 'anthropic/claude-sonnet-5.6',
    listsModels: true,
    comesLast: true,
  },
  deepseek: {
    protocol: 'chat',
    keyVariables: ['DEEPSEEK_API_KEY'],
    urlVariable: 'DEEPSEEK_BASE_URL',
    defaultUrl: 'https://api.deepseek.com',
    defaultModel: 'deepseek-v4-pro',
    comesLast: true,
  },
  mistral: {
    protocol: 'chat',
    keyVariables: ['MISTRAL_API_KEY'],
    urlVariable: 'MISTRAL_BASE_URL',
    defaultUrl: 'https://api.mistral.ai/v1',
    defaultModel: 'mistral-medium-latest',
    comesLast: true,
  },
  xai: {
    protocol: 'chat',
    keyVariables: ['XAI_API_KEY'],
    keyPrefixes: ['xai-'],
    urlVariable: 'XAI_BASE_URL',
    defaultUrl: 'https://api.x.ai/v1',
    defaultModel: 'grok-4.7',
    comesLast: true,
  },
  bedrock: {
    protocol: 'anthropic',
    keyVariables: ['AWS_BEARER_TOKEN_BEDROCK'],
    keyOptional: true,
    defaultModel: 'global.anthropic.claude-sonnet-5-6',
    comesLast: true,
    cloud: {
      protocols: [[/^([\w-]+\.)?(openai|qwen|deepseek|mistral|moonshot(ai)?|minimax|zai|nvidia|google|xai)\./, 'chat']],
      urlVariables: ['ANTHROPIC_BEDROCK_BASE_URL', 'AWS_ENDPOINT_URL_BEDROCK_RUNTIME'],
      switchVariable: 'CLAUDE_CODE_USE_BEDROCK',
      skipVariable: 'CLAUDE_CODE_SKIP_BEDROCK_AUTH',
      setUpBy: ['AWS_BEARER_TOKEN_BEDROCK', 'ANTHROPIC_BEDROCK_BASE_URL'],
      claudePrefix: 'global.anthropic.',
      cure: 'Run `aws sso login` or `aws configure`, or set AWS_PROFILE or AWS_BEARER_TOKEN_BEDROCK',
    },
  },
  vertex: {
    protocol: 'gemini',
    keyVariables: [],
    keyOptional: true,
    defaultModel: 'gemini-3.8-flash',
    comesLast: true,
    cloud: {
      protocols: [[/claude/i, 'anthropic']],
      urlVariables: ['ANTHROPIC_VERTEX_BASE_URL', 'GOOGLE_VERTEX_BASE_URL'],
      switchVariable: 'CLAUDE_CODE_USE_VERTEX',
      skipVariable: 'CLAUDE_CODE_SKIP_VERTEX_AUTH',
      setUpBy: ['ANTHROPIC_VERTEX_PROJECT_ID', 'GOOGLE_GENAI_USE_VERTEXAI'],
      cure: 'Run `gcloud auth application-default login`, or set GOOGLE_APPLICATION_CREDENTIALS',
    },
  },
  azure: {
    protocol: 'responses',
    keyVariables: ['AZURE_OPENAI_API_KEY', 'AZURE_OPENAI_AD_TOKEN', 'ANTHROPIC_FOUNDRY_API_KEY'],
    keyOptional: true,
    defaultModel: 'gpt-6.2-sol',
    comesLast: true,
    cloud: {
      protocols: [
        [/claude/i, 'anthropic'],
        [/deepseek|grok|llama|stral|kimi|phi-|gpt-oss/i, 'chat'],
      ],
      urlVariables: ['AZURE_OPENAI_BASE_URL', 'AZURE_OPENAI_ENDPOINT', 'ANTHROPIC_FOUNDRY_BASE_URL'],
      switchVariable: 'CLAUDE_CODE_USE_FOUNDRY',
      skipVariable: 'CLAUDE_CODE_SKIP_FOUNDRY_AUTH',
      setUpBy: ['AZURE_OPENAI_BASE_URL', 'AZURE_OPENAI_ENDPOINT', 'AZURE_OPENAI_RESOURCE_NAME'],
      cure: 'Run `az login`, or set AZURE_OPENAI_API_KEY',
    },
  },
};

export const CLAUDE_ALIASES: Record<string, string> = {
  sonnet: 'claude-sonnet-5-6',
  opus: 'claude-opus-5-6',
  haiku: 'claude-haiku-5-5',
  fable: 'claude-fable-5-2',
};

/** What is assumed of a model that the catalogue lacks. Ollama reserves memory for the whole window. */
export const ASSUMED: Record<Protocol, Pick<ModelInfo, 'family' | 'contextWindow'>> = {
  anthropic: { family: 'claude', contextWindow: 200_000 },
  responses: { family: 'openai', contextWindow: 272_000 },
  gemini: { family: 'gemini', contextWindow: 1_048_576 },
  chat: { family: 'llama', contextWindow: 131_072 },
  ollama: { family: 'llama', contextWindow: 32_768 },
};
