import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

/** The masker's class, built from its source, to measure it apart from the tools. */
export async function loadMasker() {
  const entry = fileURLToPath(new URL('../../packages/foundation/src/secrets/masker.ts', import.meta.url));
  const options = { entryPoints: [entry], bundle: true, format: 'esm', platform: 'node', write: false };
  const [{ text }] = buildSync(options).outputFiles;
  return (await import(`data:text/javascript,${encodeURIComponent(text)}`)).SecretMasker;
}
