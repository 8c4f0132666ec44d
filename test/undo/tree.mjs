import { execFileSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';

/** Every path below a folder with its mode and its exact bytes, for comparing. */
export function contentsOf(root, folder = '') {
  const found = {};
  for (const name of readdirSync(join(root, folder))) {
    const path = join(folder, name);
    const stats = lstatSync(join(root, path));
    const content = stats.isFile() ? readFileSync(join(root, path), 'latin1') : '';
    found[path] = `${stats.mode.toString(8)} ${stats.isSymbolicLink() ? readlinkSync(join(root, path)) : content}`;
    if (stats.isDirectory()) Object.assign(found, contentsOf(root, path));
  }
  return found;
}

export const shell = (project, command) =>
  execFileSync('sh', ['-c', command], { cwd: project.root, env: project.env, stdio: 'pipe' });

export const lines = (count, changed = {}) =>
  Array.from({ length: count }, (_, i) => `${changed[i + 1] ?? `line ${i + 1}`}\n`).join('');
