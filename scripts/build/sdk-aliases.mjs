// Keeps the vendors' SDKs and Commander from loading parts of Node that a request does not need.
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
    // The SDK's own variant for browsers: it leaves out crypto, zlib and child_process, which serve other features.
    build.onResolve({ filter: /\/node\.mjs$/ }, ({ path, resolveDir }) =>
      resolveDir.includes('@anthropic-ai/sdk') && join(resolveDir, path).endsWith('/internal/node.mjs')
        ? { path: join(resolveDir, path.replace(/\.mjs$/, '.browser.mjs')) }
        : undefined,
    );

    // Commander can start a subcommand as a program of its own, which tongs never asks of it.
    build.onLoad({ filter: /commander\/lib\/command\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace("require('node:child_process')", 'undefined'),
    }));

    build.onLoad({ filter: SDK_FILE }, ({ path }) => {
      let source = readFileSync(path, 'utf8');
      // Asking whether a body is a web stream would load that implementation, and no body of ours is one.
      if (path.endsWith('/client.mjs')) source = source.replaceAll('globalThis.ReadableStream', 'undefined');
      const used = new Set(Array.from(source.matchAll(WEB_CLASS), ([, name]) => name));
      return { contents: used.size ? `import { ${[...used]} } from ${JSON.stringify(STAND_INS)};${source}` : source };
    });
  },
};
