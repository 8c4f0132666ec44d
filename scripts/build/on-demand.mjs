// Drawing cannot wait for an `import()`, so the libraries that it loads with `require` become chunks of their own.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { root } from './shell.mjs';

const LIST = join(root, 'packages/cli/src/tui/libraries.ts');
const chunkOf = (specifier) => specifier.replace(/\W+/g, '-');

export const onDemandEntries = () =>
  Object.fromEntries(
    Array.from(readFileSync(LIST, 'utf8').matchAll(/require\('(.+?)'\)/g), ([, specifier]) => [
      chunkOf(specifier),
      createRequire(LIST).resolve(specifier),
    ]),
  );

export const onDemandPlugin = {
  name: 'on-demand',
  setup(build) {
    build.onResolve({ filter: /^(marked|sugar-high)/ }, ({ path, importer }) =>
      importer === LIST ? { path: `./${chunkOf(path)}.cjs`, external: true } : undefined,
    );
  },
};
