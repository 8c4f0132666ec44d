import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { toScripts } from '../../scripts/build/to-script.mjs';
import { makeProject } from '../support/project.mjs';

async function bundled(shared, more = '') {
  const project = makeProject({
    'shared.js': shared,
    'lazy.js': `import { bump } from './shared.js'; export const raise = () => bump(); ${more}`,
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

const BUMP = 'export function bump() { count = 1; }';

test.each([
  ['a variable', 'export let count = 0;'],
  ['one without a first value', 'export let count;'],
  ['a destructured one', 'export let { count } = { count: 0 };'],
  ['a function', 'export function count() {}'],
  ['one of a module that is also required', 'export let other = 0, count = 0;', "require('./shared.js');"],
])('an export that is assigned again stays live: %s', async (_, declaration, more) => {
  expect((await bundled(declaration + BUMP, more)).result).toBe(1);
});

test('a chunk may have a variable named module', async () => {
  expect((await bundled(`export let count = 0; ${BUMP}`, 'const module = {}; Object.freeze(module);')).result).toBe(1);
});
