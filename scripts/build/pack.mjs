import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const ALWAYS_RUN = /cli\/src\/(main|headless\/index)\.ts$/;

/**
 * The chunks that every start loads, as one script: an object of their functions by name. Read and compiled one by one,
 * they would make the first request 3% later.
 */
export function startPack(scripts, { outputs }) {
  const names = new Set();
  const add = (path) => {
    if (names.has(basename(path))) return;
    names.add(basename(path));
    for (const { kind, external, path: other } of outputs[path].imports)
      if (kind === 'import-statement' && !external) add(other);
  };
  for (const [path, { entryPoint = '' }] of Object.entries(outputs)) if (ALWAYS_RUN.test(entryPoint)) add(path);
  const members = scripts
    .filter(({ path }) => names.has(basename(path)))
    .map(
      ({ path, text }) =>
        `${JSON.stringify(basename(path))}:(function(exports,require,module,__filename,__dirname){${text}\n})`,
    );
  // One other character, as a regular expression may hold, would double the whole text in memory.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `({${members.join(',\n')}})`.replace(/[\u0080-\uffff]/g, escaped);
}

/** Writes every chunk into the one file that the launcher holds open. Returns each one's offset and length. */
export function writeArchive(dist, start) {
  const folder = join(dist, 'chunks');
  const members = [
    ['start.js', Buffer.from(start)],
    ...readdirSync(folder).map((name) => [name, readFileSync(join(folder, name))]),
  ];
  writeFileSync(join(dist, 'chunks.pack'), Buffer.concat(members.map(([, bytes]) => bytes)));
  const places = {};
  let offset = 0;
  for (const [name, { length }] of members) {
    places[name] = [offset, length];
    offset += length;
  }
  return places;
}
