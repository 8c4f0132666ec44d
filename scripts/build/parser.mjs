import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.mjs';

const GRAMMARS = ['typescript', 'tsx', 'javascript', 'python', 'go', 'rust', 'java', 'cpp'];

export const AS_SCRIPT = {
  format: 'cjs',
  banner: { js: '"use strict";const __moduleUrl=require("node:url").pathToFileURL(__filename).href;' },
  define: { 'import.meta.url': '__moduleUrl' },
};

/** The repo map's parser runs as a process of its own, beside tree-sitter and its grammars. Returns its sources. */
export async function buildParser(options) {
  const folder = join(root, 'dist/parser');
  const modules = join(root, 'packages/core/node_modules');
  const { metafile } = await build({
    ...options,
    metafile: true,
    entryPoints: ['packages/core/src/repo-map/parser-process.ts'],
    outfile: join(folder, 'parser.cjs'),
    ...AS_SCRIPT,
  });
  copyFileSync(join(modules, 'web-tree-sitter/web-tree-sitter.wasm'), join(folder, 'web-tree-sitter.wasm'));
  const grammars = join(modules, '@vscode/tree-sitter-wasm/wasm');
  for (const file of GRAMMARS.map((grammar) => `tree-sitter-${grammar}.wasm`))
    copyFileSync(join(grammars, file), join(folder, file));
  return [...Object.keys(metafile.inputs), grammars];
}
