// Installs and builds whatever is missing or stale. `--readable` keeps names, for profiles and stack traces.
import { install } from './build/install.mjs';
import { whenStale } from './build/stamps.mjs';

const minify = !process.argv.includes('--readable');
const inputs = ['packages', 'templates', 'scripts', 'package.json', 'pnpm-lock.yaml'];

await install();
await whenStale('dist/.built', inputs, String(minify), async (buildId) => {
  const { bundle } = await import('./build/bundle.mjs');
  await bundle(buildId, { minify });
});
