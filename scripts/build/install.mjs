import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { root, run } from './shell.mjs';
import { whenStale } from './stamps.mjs';

function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  // Under `npm install --global`, these would send the nested install to the global prefix.
  // Under `npm pack --dry-run`, it would install nothing.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^npm_config_(global|prefix|global_prefix|location|dry_run)$/i.test(name),
    ),
  );
  // Inside the repository npx would take the pnpm in node_modules, which an install may delete under itself.
  const cwd = mkdtempSync(join(tmpdir(), 'tongs-pnpm-'));
  process.on('exit', () => rmSync(cwd, { recursive: true }));
  writeFileSync(join(cwd, 'package.json'), '{}');
  // Progress goes to stderr, because stdout may be the output of `npm start -- -p`.
  run('npx', ['-y', packageManager, '--dir', root, ...args], { cwd, env, stdio: ['ignore', 2, 2] });
}

export async function install() {
  const manifests = readdirSync(join(root, 'packages')).map((name) => `packages/${name}/package.json`);
  const inputs = ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', ...manifests];
  await whenStale('node_modules/.tongs-installed', inputs, '', () => {
    const flags = ['--frozen-lockfile', '--ignore-scripts', '--config.confirm-modules-purge=false'];
    // The build tools are development dependencies, which NODE_ENV=production would leave out.
    pnpm('install', ...flags, '--prod=false', '--config.update-notifier=false', '--reporter=append-only');
  });
}
