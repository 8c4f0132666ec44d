import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Handlebars from 'handlebars';
import { root } from './shell.mjs';

/** Precompiles the Markdown of `templates/`, so that no run loads the Handlebars compiler for it. */
export function compileTexts() {
  const folder = join(root, 'templates');
  const entries = readdirSync(folder, { recursive: true })
    .filter((file) => file.endsWith('.md') && !file.startsWith('skills/'))
    .sort()
    .map((file) => {
      const source = readFileSync(join(folder, file), 'utf8').trim();
      const compiled = source.includes('{{')
        ? Handlebars.precompile(source, { noEscape: true, strict: true })
        : JSON.stringify(source);
      return `${JSON.stringify(file.slice(0, -'.md'.length))}: () => (${compiled})`;
    });
  writeFileSync(
    join(root, 'packages/prompt/src/texts/texts.generated.js'),
    `export default {\n${entries.join(',\n')}\n};\n`,
  );
}
