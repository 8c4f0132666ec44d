// The `tongs` command. It runs the bundle's chunks behind V8's code cache and holds nothing else.
import {
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join, resolve } from 'node:path';
import { Script } from 'node:vm';
import { forNodesCache, forOwnCache, tuneEngine } from './engine.ts';

declare const TONGS_BUILD: string;
declare const TONGS_PLACES: string;

const SAVE_DELAY_MS = 1500;
const STALE_MS = 24 * 60 * 60 * 1000;

const chunkFolder = join(__dirname, 'chunks');
// An upgrade replaces the files under a job that has hours to run. What is open stays readable.
const archive = openSync(`${chunkFolder}.pack`, 'r');
/** Where a script lies in it. A chunk that is packed with others has the name of their script. */
const places: Record<string, [offset: number, length: number] | string> = JSON.parse(TONGS_PLACES);
const { TONGS_HOME, HOME } = process.env;
const home = TONGS_HOME ? resolve(TONGS_HOME) : HOME && join(HOME, '.tongs');
const cacheName = `${TONGS_BUILD}-${process.version}-${process.arch}`;
const cacheRoot = home && join(home, 'cache/code');

type Chunk = (
  exports: unknown,
  load: (specifier: string) => unknown,
  module: object,
  filename: string,
  folder: string,
) => void;

const scripts = new Map<string, Script>();
const loaded = new Map<string, { exports: unknown }>();
const packed: Record<string, Chunk | undefined> = {};
const required = new Map<string, unknown>();
let missed = false;

function cachedCode(chunk: string): Buffer | undefined {
  try {
    return cacheRoot ? readFileSync(`${cacheRoot}/${cacheName}/${chunk}`) : undefined;
  } catch {
    return undefined;
  }
}

function load(specifier: string): unknown {
  if (!specifier.startsWith('./')) {
    if (!required.has(specifier))
      required.set(
        specifier,
        forNodesCache(() => require(specifier)),
      );
    return required.get(specifier);
  }
  const chunk = specifier.slice(2);
  const known = loaded.get(chunk);
  if (known) return known.exports;

  const pack = places[chunk];
  if (typeof pack === 'string' && !packed[chunk]) Object.assign(packed, evaluate<object>(pack, String));
  const run =
    packed[chunk] ??
    evaluate<Chunk>(chunk, (source) => `(function(exports,require,module,__filename,__dirname){${source}\n})`);
  const module = { exports: {} };
  loaded.set(chunk, module);
  run(module.exports, load, module, `${chunkFolder}/${chunk}`, chunkFolder);
  return module.exports;
}

function evaluate<Value>(file: string, wrap: (source: string) => string): Value {
  const filename = `${chunkFolder}/${file}`;
  const [offset, length] = places[file] as [number, number];
  const bytes = Buffer.allocUnsafe(length);
  readSync(archive, bytes, 0, length, offset);
  const source = wrap(bytes.toString());
  const script = forOwnCache(() => new Script(source, { filename, cachedData: cachedCode(file) }));
  if (script.cachedDataRejected !== false && !missed) {
    missed = true;
    // An interactive run may end by a signal, without an exit event.
    setTimeout(save, SAVE_DELAY_MS).unref();
  }
  scripts.set(file, script);
  return script.runInThisContext();
}

/**
 * Saved late, the cache also holds the functions that were compiled on first call. A miss means that
 * this run took a new path, so the chunks that did hit are saved again too.
 */
function save(): void {
  if (!missed || !cacheRoot || process.env.TONGS_NO_CODE_CACHE) return;
  missed = false;
  try {
    mkdirSync(join(cacheRoot, cacheName), { recursive: true, mode: 0o700 });
    for (const [chunk, script] of scripts) {
      const path = join(cacheRoot, cacheName, chunk);
      writeFileSync(
        `${path}.${process.pid}`,
        forOwnCache(() => script.createCachedData()),
      );
      renameSync(`${path}.${process.pid}`, path);
    }
    for (const other of readdirSync(cacheRoot).map((name) => join(cacheRoot, name))) {
      if (Date.now() - statSync(other).mtimeMs > STALE_MS) rmSync(other, { recursive: true });
    }
  } catch {
    // Without a cache tongs only starts more slowly.
  }
}

// The newest parts of Node that tongs uses. Node 21 never got them.
if (!URL.parse || !process.getBuiltinModule) {
  console.error(`tongs needs Node 20.18+ or 22.3+, and this is ${process.version}. Switch, as with \`nvm install 24\`, or run:
  npx --yes node@24 '${__filename.replace(/'/g, "'\\''")}'`);
  process.exit(1);
}
process.on('exit', save);
tuneEngine();
load('./main.cjs');
