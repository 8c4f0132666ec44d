import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { toScripts } from '../../scripts/build/to-script.mjs';
import { makeProject } from '../support/project.mjs';

async function bundled(shared) {
  const project = makeProject({
    'shared.js': shared,
    'lazy.js': "export { bump as raise } from './shared.js';",
    'main.js': `import { count } from './shared.js';
      export async function run() { (await import('./lazy.js')).raise(); return count; }`,
  });
  const { outputFiles } = await build({
    entryPoints: [project.path('main.js')],
    outdir: project.root,
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    bundle: true,
    splitting: true,
    write: false,
  });
  const scripts = await toScripts(outputFiles, false);
  for (const { path, text } of scripts) writeFileSync(path, text);
  const result = await createRequire(import.meta.url)(project.path('main.cjs')).run();
  return { result, hasGetters: scripts.some(({ text }) => /__toCommonJS|__toESM/.test(text)) };
}

test('chunks are linked without getters', async () => {
  const shared = 'export const count = [0]; export const bump = () => count[0]++;';
  expect(await bundled(shared)).toEqual({ result: [1], hasGetters: false });
});

test.each(['let count = 0', 'let count'])('a variable that is assigned later stays live: %s', async (declared) => {
  const { result } = await bundled(`export ${declared}; export function bump() { count = 1; }`);
  expect(result).toBe(1);
});
