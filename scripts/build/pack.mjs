import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';

/**
 * The chunks that a start loads in one go are packed into one script: an object of their functions by name. Read and
 * compiled one by one, they would make the first request 3% later. In a single pack, the first echo would wait 10%
 * longer, for the agent's code.
 */
function packsByChunk({ outputs }) {
  const loadedBy = (entry) => {
    const paths = new Set(Object.keys(outputs).filter((path) => entry.test(outputs[path].entryPoint ?? '')));
    for (const path of paths)
      for (const { kind, external, path: other } of outputs[path].imports)
        if (kind === 'import-statement' && !external) paths.add(other);
    return [...paths].map((path) => basename(path));
  };
  const main = loadedBy(/cli\/src\/main\.ts$/);
  const agent = loadedBy(/cli\/src\/headless\/index\.ts$/);
  const tui = loadedBy(/cli\/src\/tui\/index\.ts$/);
  return Object.fromEntries([
    ...agent.map((name) => [name, 'agent.js']),
    ...tui.map((name) => [name, agent.includes(name) ? 'start.js' : 'tui.js']),
    ...main.map((name) => [name, 'start.js']),
  ]);
}

function asPack(names, read) {
  const members = names.map(
    (name) => `${JSON.stringify(name)}:(function(exports,require,module,__filename,__dirname){${read(name)}\n})`,
  );
  // One other character, as a regular expression may hold, would double the whole text in memory.
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return Buffer.from(`({${members.join(',\n')}})`.replace(/[\u0080-\uffff]/g, escaped));
}

/** Writes every chunk into the one file that the launcher holds open. Returns each one's offset and length, or its pack. */
export function writeArchive(dist, metafile) {
  const read = (name) => readFileSync(join(dist, 'chunks', name));
  const chunks = readdirSync(join(dist, 'chunks'));
  const packs = packsByChunk(metafile);
  const within = (pack) => chunks.filter((name) => packs[name] === pack);
  const members = [
    ...[...new Set(Object.values(packs))].map((pack) => [pack, asPack(within(pack), read)]),
    ...within(undefined).map((name) => [name, read(name)]),
  ];
  writeFileSync(join(dist, 'chunks.pack'), Buffer.concat(members.map(([, bytes]) => bytes)));
  const places = { ...packs };
  let offset = 0;
  for (const [name, { length }] of members) {
    places[name] = [offset, length];
    offset += length;
  }
  return places;
}
