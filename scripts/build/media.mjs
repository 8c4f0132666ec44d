import { copyFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.mjs';

/** The process that reads PDFs and scales images. Returns its sources. */
export async function buildMedia(options) {
  const { metafile } = await build({
    ...options,
    metafile: true,
    entryPoints: ['packages/core/src/media/process/main.ts'],
    outfile: join(root, 'dist/media/media.cjs'),
    format: 'cjs',
    // Only drawing a page needs the canvas, and unpdf does without the font files that it looks for by `import.meta`.
    external: ['@napi-rs/canvas'],
    logOverride: { 'empty-import-meta': 'silent' },
  });
  const photon = realpathSync(join(root, 'packages/core/node_modules/@silvia-odwyer/photon-node'));
  copyFileSync(join(photon, 'photon_rs_bg.wasm'), join(root, 'dist/media/photon_rs_bg.wasm'));
  return Object.keys(metafile.inputs);
}
