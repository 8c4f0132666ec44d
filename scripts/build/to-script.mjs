// esbuild splits only ES modules, and V8's code cache takes only scripts. So each chunk is turned into CommonJS.
import { basename } from 'node:path';
import { transform } from 'esbuild';

// esbuild writes a chunk's imports of other chunks at its very start, and its exports at its very end.
const CHUNK_IMPORTS = /import (?:(\{[^}]*\}) from )?"\.\/([^"]+)";\n/gy;
const LAZY_CHUNK = /\bimport\(("\.\/[\w.-]+-[A-Z\d]{8}\.cjs")\)/g;
const EXPORTS = /^export \{([^}]*)\};\n(?=(?:\/\*![\s\S]*)?(?![\s\S]))/m;

/** Takes and returns the chunks as `{ path, text }`. */
export async function toScripts(chunks, minify) {
  const live = new Set();
  await Promise.all(chunks.map(async ({ path, text }) => (await reassignsAnExport(text)) && live.add(basename(path))));
  return Promise.all(
    chunks.map(async ({ path, text }) => ({
      path,
      text: await toScript(linkByValue(text, basename(path), live), minify),
    })),
  );
}

async function toScript(source, minify) {
  const { code } = await transform(source, {
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    minify,
    legalComments: 'eof',
    supported: { 'dynamic-import': false },
    define: {
      'import.meta.url': '__moduleUrl',
      'import.meta.dirname': '__dirname',
      'import.meta.filename': '__filename',
    },
  });
  const prelude = code.includes('__moduleUrl')
    ? 'const __moduleUrl=require("node:url").pathToFileURL(__filename).href;'
    : '';
  return `"use strict";${prelude}${code}`;
}

/** As pairs of the local name and the exported one. */
const exportsOf = (source) =>
  Array.from(source.match(EXPORTS)?.[1].matchAll(/([\w$]+)(?: as ([\w$]+))?/g) ?? [], ([, local, name]) => [
    local,
    name ?? local,
  ]);

/**
 * esbuild would link the chunks through getters, which are slow to define and, in code that seldom runs, to call.
 * Only the `live` chunks need them.
 */
function linkByValue(source, name, live) {
  const linked = source
    .replace(LAZY_CHUNK, 'Promise.resolve().then(() => require($1))')
    .replace(CHUNK_IMPORTS, (statement, names, chunk) =>
      live.has(chunk) ? statement : `const ${names?.replaceAll(' as ', ': ') ?? '{}'} = require("./${chunk}");\n`,
    );
  const entries = exportsOf(source).map(([local, exported]) => `${exported}: ${local}, `);
  return live.has(name)
    ? linked
    : linked.replace(EXPORTS, () => `module.exports = { ${entries.join('')}__esModule: true };\n`);
}

/** esbuild tells, once the exported variables are declared as constants. */
function reassignsAnExport(source) {
  const names = new Set(exportsOf(source).map(([local]) => local));
  const strict = source.replace(/^(?:var|let) ([\w$]+)/gm, (whole, name) =>
    names.has(name) ? `const ${name}` : whole,
  );
  return transform(strict, { logOverride: { 'assign-to-constant': 'error' } }).then(
    () => false,
    () => true,
  );
}
