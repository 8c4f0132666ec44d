// Rewrites the reference pages from the built command. A test fails when they are out of date.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './build/shell.mjs';
import { references } from './references/pages.mjs';

const { pages } = await references();
for (const [path, text] of Object.entries(pages)) writeFileSync(join(root, path), text);
