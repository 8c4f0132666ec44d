// A provider of your own, which needs no key. Run: node examples/provider.mjs "hello there"
import { createAgent } from 'tongs';

/** @type {import('tongs').Provider} */
const shout = {
  async complete({ model, messages }, { onEvent }) {
    const parts = messages.at(-1).content.flatMap((part) => (part.type === 'text' ? part.text : []));
    const text = parts.join('\n').toUpperCase();
    onEvent?.({ type: 'text', text });
    return {
      role: 'assistant',
      model: model.name,
      content: [{ type: 'text', text }],
      stopReason: 'end',
      usage: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    };
  },
};

const agent = createAgent({ providers: { shout }, model: 'shout/loud' });
try {
  console.log((await agent.run(process.argv[2])).text);
} finally {
  await agent.close();
}
