// A package imports only from lower layers, and only through their exports.
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { root } from './build/shell.mjs';

const LAYERS = { foundation: 1, core: 2, provider: 2, task: 2, prompt: 2, agent: 3, cli: 4 };
const IMPORT = /\b(?:from|import|require)\s*\(?\s*['"]([^'"]+)['"]/g;
const packages = resolve(process.argv[2] ?? join(root, 'packages'));

function fault(name, path, specifier) {
  const target = specifier.match(/^@tongs\/([^/]+)/)?.[1];
  if (target) return LAYERS[target] < LAYERS[name] ? undefined : 'which is not on a lower layer';
  const leaves = specifier.startsWith('.') && !resolve(dirname(path), specifier).startsWith(join(packages, name, '/'));
  return leaves ? 'which is outside its package' : undefined;
}

const faults = readdirSync(packages).flatMap((name) =>
  readdirSync(join(packages, name, 'src'), { recursive: true })
    .filter((file) => /\.tsx?$/.test(file) && !file.includes('.test.'))
    .map((file) => join(packages, name, 'src', file))
    .flatMap((path) =>
      [...readFileSync(path, 'utf8').matchAll(IMPORT)].flatMap(([, specifier]) => {
        const reason = fault(name, path, specifier);
        return reason ? `${relative(packages, path)} imports ${specifier}, ${reason}.` : [];
      }),
    ),
);
console.log(faults.join('\n') || 'The layer rule holds.');
process.exitCode = faults.length ? 1 : 0;
