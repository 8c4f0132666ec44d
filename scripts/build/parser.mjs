import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.mjs';

const GRAMMARS = ['typescript', 'tsx', 'javascript', 'python', 'go', 'rust', 'java', 'cpp'];

/** The repo map's parser runs as a process of its own, beside tree-sitter and its grammars. */
export async function buildParser(options) {
  const folder = join(root, 'dist/parser');
  const modules = join(root, 'packages/core/node_modules');
  await build({
    ...options,
    entryPoints: ['packages/core/src/repo-map/parser-process.ts'],
    outfile: join(folder, 'parser.cjs'),
    format: 'cjs',
    banner: { js: '"use strict";const __moduleUrl=require("node:url").pathToFileURL(__filename).href;' },
    define: { 'import.meta.url': '__moduleUrl' },
  });
  copyFileSync(join(modules, 'web-tree-sitter/web-tree-sitter.wasm'), join(folder, 'web-tree-sitter.wasm'));
  for (const file of GRAMMARS.map((grammar) => `tree-sitter-${grammar}.wasm`))
    copyFileSync(join(modules, '@vscode/tree-sitter-wasm/wasm', file), join(folder, file));
}
