// Takes over what a command added to git's object store and to LFS's. Nothing is ever replaced or removed.
import { createHash } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  createWriteStream,
  existsSync,
  fstatSync,
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createInflate, inflateSync } from 'node:zlib';
import { readableEntries } from '@tongs/foundation/paths';
import { randomHex } from '@tongs/foundation/random';
import { openFile } from './contents.ts';
import type { Plumbing } from './plumbing.ts';

/** Streams cost more than a small object does. */
const STREAMED_BYTES = 256 * 1024;
const FAN = /^[0-9a-f]{2}$/;

export async function takeObjects(copy: string, plumbing: Plumbing): Promise<void> {
  const { shared } = plumbing.repository;
  const named = (folder: string, pattern: RegExp): string[] =>
    readableEntries(join(copy, folder)).flatMap(({ name }) => (pattern.test(name) ? join(folder, name) : []));
  const take = (name: string, isSound: (path: string) => Promise<boolean>) =>
    takeFile(join(copy, name), join(shared, name), isSound);

  for (const name of named('objects', FAN).flatMap((fan) => named(fan, /^(?:[0-9a-f]{38}|[0-9a-f]{62})$/))) {
    await take(name, (path) => hashesTo(basename(dirname(name)) + basename(name), path, true));
  }
  for (const name of named('objects/pack', /^pack-[0-9a-f]+\.(?:pack|promisor)$/)) {
    // Git sees a pack only once it has an index, and making that checks every object.
    if (!(await take(name, async () => true)) || !name.endsWith('.pack')) continue;
    await plumbing.run(['index-pack', join(shared, name)]).catch(() => rmSync(join(shared, name)));
  }
  const fans = named('lfs/objects', FAN).flatMap((fan) => named(fan, FAN));
  for (const name of fans.flatMap((fan) => named(fan, /^[0-9a-f]{64}$/))) {
    await take(name, (path) => hashesTo(basename(name), path, false));
  }
}

/** The check is made on tongs's own copy, which no command can change. */
async function takeFile(from: string, to: string, isSound: (path: string) => Promise<boolean>): Promise<boolean> {
  const file = existsSync(to) ? undefined : openFile(from);
  if (file === undefined) return false;
  const staged = join(dirname(to), `tmp_obj_${randomHex(6)}`);
  try {
    mkdirSync(dirname(to), { recursive: true });
    if (fstatSync(file).size < STREAMED_BYTES) writeFileSync(staged, readFileSync(file), { mode: 0o444 });
    else
      await pipeline(createReadStream('', { fd: file, autoClose: false }), createWriteStream(staged, { mode: 0o444 }));
    if (!(await isSound(staged).catch(() => false))) return false;
    renameSync(staged, to);
    return true;
  } finally {
    closeSync(file);
    rmSync(staged, { force: true });
  }
}

async function hashesTo(id: string, path: string, deflated: boolean): Promise<boolean> {
  const hash = createHash(id.length === 40 ? 'sha1' : 'sha256');
  if (!deflated) await pipeline(createReadStream(path), hash);
  else if (statSync(path).size < STREAMED_BYTES) hash.update(inflateSync(readFileSync(path)));
  else await pipeline(createReadStream(path), createInflate(), hash);
  return hash.digest('hex') === id;
}
