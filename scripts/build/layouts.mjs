import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Handlebars from 'handlebars';
import { parse } from 'yaml';
import { root } from './shell.mjs';

const precompiled = (source) => `() => (${Handlebars.precompile(source, { noEscape: true })})`;
const object = (entries) => `{\n${entries.map(([key, code]) => `${JSON.stringify(key)}: ${code}`).join(',\n')}\n}`;

/** Precompiles the built-in layouts, so that a default start loads neither YAML nor the Handlebars compiler. */
export function compileLayouts() {
  const folder = join(root, 'templates/agents');
  const layouts = [];
  const partials = [];
  for (const file of readdirSync(folder).sort()) {
    const { template, message, partials: shared = {}, ...fields } = parse(readFileSync(join(folder, file), 'utf8'));
    const code = `{ ...${JSON.stringify(fields)}, template: ${precompiled(template)}, message: ${precompiled(message)} }`;
    layouts.push([file.replace(/\.yaml$/, ''), code]);
    partials.push(...Object.entries(shared).map(([name, source]) => [name, precompiled(source)]));
  }
  writeFileSync(
    join(root, 'packages/prompt/src/layouts/built-in.generated.js'),
    `export const layouts = ${object(layouts)};\nexport const partials = ${object(partials)};\n`,
  );
}
