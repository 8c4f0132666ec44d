import { makeProject } from '../support/project.mjs';

/** One model for each built-in provider. */
export const MODELS = {
  anthropic: 'anthropic/claude-sonnet-5-6',
  openai: 'openai/gpt-6.2-sol',
  gemini: 'gemini/gemini-3.8-flash',
  groq: 'groq/openai/gpt-oss-120b',
  compatible: 'compatible/deepseek-flash',
  ollama: 'ollama/local:8b',
};

export const PROVIDERS = Object.keys(MODELS);

export const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

/** A project with two files, and an agent on the provider's model. One scripted server plays every provider. */
export async function talkTo(provider, script, { settings = {}, files, server, ...options } = {}) {
  const project = makeProject({ 'a.txt': 'alpha\n', 'b.txt': 'beta\n', '~/.tongs/settings.json': settings, ...files });
  const model = await project.serve(script, { providers: PROVIDERS, ...server });
  const agent = project.agent({ model: MODELS[provider], ...options });
  const notices = () =>
    agent
      .eventsOf('notice')
      .map(({ text }) => text)
      .join('\n');
  return { project, model, agent, notices };
}

/** The text on a screen that obeys `reply_restart`. */
export function shownText({ events }) {
  const from = events.findLastIndex(({ type }) => type === 'reply_restart');
  return events
    .slice(from + 1)
    .map((event) => (event.type === 'delta' && event.channel === 'text' ? event.text : ''))
    .join('');
}
