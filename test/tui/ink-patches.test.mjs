import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { applyPatch, PATCHES } from '../../scripts/build/ink.mjs';
import { REPOSITORY } from '../support/scratch.mjs';

const STORE = join(REPOSITORY, 'node_modules/.pnpm');

test.each(PATCHES)('the patch to $file fits the installed text, and refuses another', (patch) => {
  const name = patch.file.match(/^(@[^/]+\/)?[^/]+/)[0].replace('/', '+');
  const folder = readdirSync(STORE).findLast((entry) => entry.startsWith(`${name}@`));
  const source = readFileSync(join(STORE, folder, 'node_modules', patch.file), 'utf8');
  expect(applyPatch(patch, source)).not.toMatch(/new Intl\.Segmenter|await (import\('\.\/devtools|loadYoga)/);
  expect(() => applyPatch(patch, 'export {};')).toThrow('Update scripts/build/ink.mjs');
});
