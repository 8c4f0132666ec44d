import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './shell.mjs';

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => !/^(node_modules|\.turbo)$|\.(test|generated)\./.test(name))
    .flatMap((name) => filesIn(join(path, name)));
}

/** Runs `step` unless it last ran on these very inputs. */
export async function whenStale(stampFile, inputs, salt, step) {
  const hash = createHash('sha256').update(salt);
  for (const file of inputs.flatMap((input) => filesIn(join(root, input)))) {
    hash.update(file.slice(root.length)).update(readFileSync(file));
  }
  const stamp = hash.digest('hex').slice(0, 16);
  const path = join(root, stampFile);
  if (existsSync(path) && readFileSync(path, 'utf8') === stamp) return;
  await step(stamp);
  writeFileSync(path, stamp);
}
