const PROVIDER_KEYS = [
  'ANTHROPIC_API_KEY',
  'ANTHROPIC_AUTH_TOKEN',
  'OPENAI_API_KEY',
  'GEMINI_API_KEY',
  'GOOGLE_API_KEY',
  'GROQ_API_KEY',
  'OLLAMA_API_KEY',
  'TONGS_API_KEY',
  'BRAVE_API_KEY',
  'TAVILY_API_KEY',
];

/** The user's environment without the provider keys, except those that `passed` names. */
export function childEnvironment(env: NodeJS.ProcessEnv, passed: string[] = []): NodeJS.ProcessEnv {
  const child = { ...env };
  for (const name of PROVIDER_KEYS) if (!passed.includes(name)) delete child[name];
  return child;
}
