import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './shell.mjs';
import { whenStale } from './stamps.mjs';

function pnpm(...args) {
  const { packageManager } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  // Under `npm install --global`, these would send the nested install to the global prefix.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_config_(global|prefix|global_prefix|location)$/i.test(name)),
  );
  // Progress goes to stderr, because stdout may be the output of `npm start -- -p`.
  run('npx', ['-y', packageManager, ...args], { env, stdio: ['ignore', 2, 2] });
}

export async function install() {
  const manifests = readdirSync(join(root, 'packages')).map((name) => `packages/${name}/package.json`);
  const inputs = ['package.json', 'pnpm-lock.yaml', 'pnpm-workspace.yaml', ...manifests];
  // The SQLite addon is compiled for one version of Node.
  await whenStale('node_modules/.tongs-installed', inputs, process.versions.modules, async () => {
    if (!existsSync(join(root, 'node_modules')))
      console.error('Installing. Compiling SQLite can take a minute or two.');
    pnpm('install', '--frozen-lockfile', '--config.confirm-modules-purge=false', '--reporter=append-only');
    if (!(await sqliteLoads())) pnpm('rebuild', 'better-sqlite3');
  });
}

async function sqliteLoads() {
  try {
    const { default: Sqlite } = await import('better-sqlite3');
    new Sqlite(':memory:').close();
    return true;
  } catch {
    return false;
  }
}
