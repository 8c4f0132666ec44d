// Keeps the vendors' SDKs from loading Node's web classes, which would make the first request 51% slower.
// test/providers/startup.test.mjs fails when a new version of one finds another way to them.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

const SDK_FILE = /node_modules\/(@anthropic-ai\/sdk|openai|@google\/genai|ollama)\/.*\.mjs$/;
const WEB_CLASS = /\b(?:new|instanceof) (Headers|Response|FormData)\b/g;
const STAND_INS = join(root, 'packages/provider/src/transport/web-classes.ts');

export const sdkAliases = {
  name: 'sdk-aliases',
  setup(build) {
    build.onLoad({ filter: SDK_FILE }, ({ path }) => {
      let source = readFileSync(path, 'utf8');
      // Asking whether a body is a web stream would load that implementation (5% more), and no body of ours is one.
      if (path.endsWith('/client.mjs')) source = source.replaceAll('globalThis.ReadableStream', 'undefined');
      const used = new Set(Array.from(source.matchAll(WEB_CLASS), ([, name]) => name));
      return { contents: used.size ? `import { ${[...used]} } from ${JSON.stringify(STAND_INS)};${source}` : source };
    });
  },
};
