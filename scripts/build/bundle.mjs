import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, transform } from 'esbuild';
import { writeDeclarations } from './declarations.mjs';
import { inkPlugin } from './ink.mjs';
import { compileLayouts } from './layouts.mjs';
import { writeNotices } from './notices.mjs';
import { buildParser } from './parser.mjs';
import { sdkAliases } from './sdk-aliases.mjs';
import { root } from './shell.mjs';
import { compileTexts } from './texts.mjs';

const dist = join(root, 'dist');
const { version, dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

/**
 * esbuild splits only ES modules, and V8's code cache takes only scripts. So the program is split as
 * modules, and each chunk is then turned into CommonJS for the launcher to run.
 */
export async function bundle(buildId, { minify }) {
  compileTexts();
  compileLayouts();
  const common = { absWorkingDir: root, bundle: true, platform: 'node', target: 'node20', logLevel: 'warning' };
  const { outputFiles, metafile } = await build({
    ...common,
    entryPoints: { main: 'packages/cli/src/main.ts', sdk: 'packages/agent/src/sdk/index.ts' },
    outdir: join(dist, 'chunks'),
    outExtension: { '.js': '.cjs' },
    format: 'esm',
    splitting: true,
    write: false,
    metafile: true,
    mainFields: ['module', 'main'],
    // Native packages are installed beside the bundle. Of SQLite's, only the addon is needed.
    external: [...Object.keys(dependencies).filter((name) => name !== 'better-sqlite3'), 'bindings'],
    define: { 'process.env.NODE_ENV': '"production"', TONGS_VERSION: JSON.stringify(version) },
    plugins: [sdkAliases, inkPlugin],
  });

  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, 'chunks'), { recursive: true });
  await Promise.all(outputFiles.map(async (file) => writeFileSync(file.path, await toScript(file.text, minify))));
  await build({
    ...common,
    entryPoints: ['packages/cli/src/launcher/launcher.ts'],
    outfile: join(dist, 'tongs.cjs'),
    format: 'cjs',
    banner: { js: '#!/usr/bin/env node' },
    define: { TONGS_BUILD: JSON.stringify(buildId) },
  });
  chmodSync(join(dist, 'tongs.cjs'), 0o755);
  await writeDeclarations();
  const parserSources = await buildParser({ ...common, minify });
  writeNotices([...Object.keys(metafile.inputs), ...parserSources]);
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
