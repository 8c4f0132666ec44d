// Rewrites the token shapes from the default rules of Gitleaks (MIT, by Zachary Rice and contributors).
// Only a rule that begins with fixed text is taken, since such a rule costs nothing until that text turns up.
// Usage: node scripts/refresh-token-shapes.mjs PATH/TO/config/gitleaks.toml VERSION
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from './build/shell.mjs';

const TARGET = 'packages/foundation/src/secrets/gitleaks.json';
/** These are no secrets, are found in another way, or start like much Base64 does. */
const LEFT_OUT =
  /public-key|private-key|^jwt|webhook|nuget|curl-|sidekiq|short-lived|session-cookie|square-access|twilio/;
const RULE = /^id = "(.+)"\n(?:\w+ = .*\n)*?regex = '''(.+)'''$/gm;
const TEXT = String.raw`(?:[\w~-]|\\\.)`;
const FIXED = new RegExp(String.raw`^(${TEXT}*)(?:\(\?:((?:${TEXT}+\|)+${TEXT}+)\)(${TEXT}*))?(?![?*+{])(.+)$`);

function shapeOf(name, written) {
  const body = written
    .replace(/\(\?:\[(?:\\x60|\^)[^\]]*\]\|.*\)$/, '')
    .replace(/^(?:\(\?i\))?(?:\\b)?|\\b$/g, '')
    .replace(/^\((?!\?)(.*)\)$/, '$1')
    .replaceAll('[[:alnum:]]', '[A-Za-z0-9]');
  const [, head, choices = '', tail = '', rest] = FIXED.exec(body.replace(/^\((?!\?)(.*)\)$/, '$1')) ?? [];
  const starts = choices.split('|').map((choice) => `${head}${choice}${tail}`.replaceAll('\\', ''));
  if (!rest || starts.some((start) => start.length < 4) || rest.includes('(?-i')) return [];
  // A token that has grown is masked to its end.
  const open = rest
    .replaceAll('(?i)', '')
    .replaceAll('(?i:', '(?:')
    .replace(/\{(\d+)(?:,\d+)?\}$/, '{$1,}');
  return { name, starts, rest: new RegExp(open).source, flags: written.includes('(?i') ? 'i' : undefined };
}

const [path, version] = process.argv.slice(2);
if (!version) throw new Error('Give the path of gitleaks.toml, and the version that it comes from.');
const shapes = [...readFileSync(path, 'utf8').matchAll(RULE)]
  .filter(([, name]) => !LEFT_OUT.test(name))
  .flatMap(([, name, expression]) => shapeOf(name, expression));
const source = `Gitleaks ${version} (MIT, Copyright (c) 2019 Zachary Rice)`;
const rows = shapes.map((shape) => JSON.stringify(shape)).join(',\n');
writeFileSync(join(root, TARGET), `{\n"source": "${source}",\n"shapes": [\n${rows}]}`);
execFileSync('npx', ['biome', 'format', '--write', TARGET], { cwd: root });
console.log(`${shapes.length} shapes`);
