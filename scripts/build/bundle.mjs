import { chmodSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildCredentialChains } from './credentials.mjs';
import { writeDeclarations } from './declarations.mjs';
import { inkPlugin, markedPlugin } from './ink.mjs';
import { compileLayouts } from './layouts.mjs';
import { buildMedia } from './media.mjs';
import { writeNotices } from './notices.mjs';
import { onDemandEntries, onDemandPlugin } from './on-demand.mjs';
import { writeArchive } from './pack.mjs';
import { AS_SCRIPT, buildParser } from './parser.mjs';
import { sdkAliases } from './sdk-aliases.mjs';
import { root } from './shell.mjs';
import { copySqlite } from './sqlite.mjs';
import { compileTexts } from './texts.mjs';
import { toScripts } from './to-script.mjs';

const dist = join(root, 'dist');
const { version, dependencies } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));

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
    // Native packages are installed beside the bundle.
    external: Object.keys(dependencies),
    define: { 'process.env.NODE_ENV': '"production"', TONGS_VERSION: JSON.stringify(version) },
    plugins: [sdkAliases, inkPlugin, onDemandPlugin],
  });

  rmSync(dist, { recursive: true, force: true });
  mkdirSync(join(dist, 'chunks'), { recursive: true });
  const scripts = await toScripts(outputFiles, minify);
  for (const { path, text } of scripts) writeFileSync(path, text);
  await build({
    ...common,
    ...AS_SCRIPT,
    entryPoints: ['packages/task/src/sandbox/git/rescue.ts'],
    outfile: join(dist, 'git-rescue.cjs'),
    minify,
  });
  await writeDeclarations();
  const libraries = await build({
    ...common,
    entryPoints: onDemandEntries(),
    plugins: [markedPlugin],
    outdir: join(dist, 'chunks'),
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    minify,
    metafile: true,
  });
  const places = writeArchive(dist, metafile);
  await build({
    ...common,
    entryPoints: ['packages/cli/src/launcher/launcher.ts'],
    outfile: join(dist, 'tongs.cjs'),
    format: 'cjs',
    // An old Node must get as far as the launcher's advice.
    target: 'node12',
    banner: { js: '#!/usr/bin/env node' },
    define: { TONGS_BUILD: JSON.stringify(buildId), TONGS_PLACES: JSON.stringify(JSON.stringify(places)) },
  });
  chmodSync(join(dist, 'tongs.cjs'), 0o755);
  const parserSources = await buildParser({ ...common, minify });
  const chainSources = await buildCredentialChains({ ...common, minify });
  writeNotices([
    ...Object.keys({ ...metafile.inputs, ...libraries.metafile.inputs }),
    ...parserSources,
    ...chainSources,
    ...(await buildMedia({ ...common, minify })),
    copySqlite(),
  ]);
}
