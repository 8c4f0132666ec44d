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
}

/** In the order in which they are tried when no model is named. */
export const VENDORS: Record<string, Vendor> = {
  anthropic: {
    protocol: 'anthropic',
    keyVariables: ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'],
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
};

export const ALIASES: Record<string, string> = {
  sonnet: 'anthropic/claude-sonnet-5-6',
  opus: 'anthropic/claude-opus-5-6',
  haiku: 'anthropic/claude-haiku-5-5',
  fable: 'anthropic/claude-fable-5-2',
};

/** What is assumed of a model that the catalogue lacks. Ollama reserves memory for the whole window. */
export const ASSUMED: Record<Protocol, Pick<ModelInfo, 'family' | 'contextWindow'>> = {
  anthropic: { family: 'claude', contextWindow: 200_000 },
  responses: { family: 'openai', contextWindow: 272_000 },
  gemini: { family: 'gemini', contextWindow: 1_048_576 },
  chat: { family: 'llama', contextWindow: 131_072 },
  ollama: { family: 'llama', contextWindow: 32_768 },
};
