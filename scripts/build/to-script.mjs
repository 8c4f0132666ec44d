// esbuild splits only ES modules, and V8's code cache takes only scripts. So each chunk is turned into CommonJS.
import { basename } from 'node:path';
import { transform } from 'esbuild';

// esbuild writes a chunk's imports of other chunks at its very start, and its exports at its very end.
const CHUNK_IMPORTS = /import (?:(\{[^}]*\}) from )?"\.\/([^"]+)";\n/gy;
const LAZY_CHUNK = /\bimport\(("\.\/[\w.-]+-[A-Z\d]{8}\.cjs")\)/g;
const DECLARATION = /^(var|(?:async )?function\*?) ([\w$]+)/gm;
const EXPORTS = /^export \{([^}]*)\};\n(?=(?:\/\*![\s\S]*)?(?![\s\S]))/m;
const HEAVY_IMPORT = /^import \{([^}]*)\} from ("node:(?:crypto|child_process|module)");$/gm;
const PLAIN_FUNCTIONS = new Set(['createHash', 'hash', 'spawn', 'execFileSync', 'createRequire']);

/** Takes and returns the chunks as `{ path, text }`. */
export async function toScripts(chunks, minify) {
  const linkable = await Promise.all(chunks.map(({ text }) => canLinkByValue(text)));
  const untouched = new Set(chunks.flatMap(({ path }, index) => (linkable[index] ? [] : basename(path))));
  return Promise.all(
    chunks.map(async ({ path, text }, index) => ({
      path,
      text: await toScript(deferBuiltins(linkable[index] ? linkByValue(text, untouched) : text), minify),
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

/** Three of Node's modules load at their first call, since start-up makes none: 7% of the memory for one prompt. */
const deferBuiltins = (source) =>
  source.replace(HEAVY_IMPORT, (statement, list, from) => {
    const names = Array.from(list.matchAll(/([\w$]+)(?: as ([\w$]+))?/g), ([, name, local = name]) => [name, local]);
    if (!names.every(([name]) => PLAIN_FUNCTIONS.has(name))) return statement;
    return names
      .map(([name, local]) => `function ${local}(...args) { return require(${from}).${name}(...args); }`)
      .join('\n');
  });

/** As pairs of the local name and the exported one. */
const exportsOf = (source) =>
  Array.from(source.match(EXPORTS)?.[1].matchAll(/([\w$]+)(?: as ([\w$]+))?/g) ?? [], ([, local, name]) => [
    local,
    name ?? local,
  ]);

/** esbuild would link the chunks through getters, which make the first request and 200 turns each 4% slower. */
function linkByValue(source, untouched) {
  const entries = exportsOf(source).map(([local, exported]) => `${exported}: ${local}, `);
  return source
    .replace(LAZY_CHUNK, 'Promise.resolve().then(() => require($1))')
    .replace(CHUNK_IMPORTS, (statement, names, chunk) =>
      untouched.has(chunk) ? statement : `const ${names?.replaceAll(' as ', ': ') ?? '{}'} = require("./${chunk}");\n`,
    )
    .replace(EXPORTS, () => `module.exports = { ${entries.join('')}__esModule: true };\n`);
}

/**
 * Whether the chunk's exports never change, and the names that linking needs are free. The proof is esbuild's: it
 * accepts the chunk with all of them declared as constants. An export that is declared in any other way fails.
 */
async function canLinkByValue(source) {
  const unproven = new Set(exportsOf(source).map(([local]) => local));
  const strict = source.replace(DECLARATION, (whole, keyword, name) => {
    if (!unproven.delete(name)) return whole;
    return keyword === 'var' ? `const ${name}` : `const ${name} = ${keyword}`;
  });
  const reserved = 'const module = 0, require = 0, Promise = 0;';
  const proof = transform(reserved + strict, { logOverride: { 'assign-to-constant': 'error' } });
  return (await proof.catch(() => undefined)) !== undefined && !unproven.size;
}
