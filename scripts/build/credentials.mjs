import { join } from 'node:path';
import { build } from 'esbuild';
import { root } from './shell.mjs';

/** Each cloud's credential chain runs as a process of its own. Returns their sources. */
export async function buildCredentialChains(options) {
  const { metafile } = await build({
    ...options,
    metafile: true,
    entryPoints: ['bedrock', 'vertex', 'azure'].map((cloud) => `packages/provider/src/cloud/chains/${cloud}.ts`),
    outdir: join(root, 'dist/credentials'),
    outExtension: { '.js': '.cjs' },
    format: 'cjs',
    mainFields: ['module', 'main'],
    // Azure's library opens a browser only for a sign-in, which its default chain never starts.
    external: ['open'],
  });
  return Object.keys(metafile.inputs);
}
