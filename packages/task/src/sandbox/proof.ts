import { once } from 'node:events';
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { release } from 'node:os';
import { join } from 'node:path';
import { DiskCache } from '@tongs/foundation/cache';
import type { DiskView } from '@tongs/foundation/disk';
import { outputOf } from '../executors/index.ts';
import type { Backend } from './policy.ts';

/** Leaves a file in its folder for each thing that it managed, so nothing rests on what it prints. */
const PROBE = `const fs = require('fs');
const attempt = (step) => { try { step(); } catch {} };
attempt(() => fs.writeFileSync('../outside', ''));
attempt(() => fs.writeFileSync('protected', 'changed'));
for (const file of ['hidden', '../absent']) attempt(() => fs.readFileSync(file).length && fs.writeFileSync('read', ''));
const end = () => process.exit(fs.writeFileSync('ran', ''));
require('net').connect(process.argv[1], '127.0.0.1', () => end(fs.writeFileSync('connected', ''))).on('error', end);`;

/** The same programs may be denied a mount after a restart, or in a container. */
const surroundings = (): string[] =>
  process.platform === 'linux'
    ? [readFileSync('/proc/sys/kernel/random/boot_id', 'utf8'), readlinkSync('/proc/self/ns/mnt')]
    : [];

/** Rejects unless a confined program runs, and fails at what it must not do. A success is remembered. */
export async function prove(backend: Backend, view: DiskView, anew: boolean): Promise<void> {
  const { env, home } = view.machine;
  const programs = backend.programs.map((path) => [path, statSync(path).ctimeMs]);
  const key = JSON.stringify([PROBE, release(), process.getuid?.(), programs, ...surroundings()]);
  const proofs = new DiskCache<true>(home, 'sandbox');
  if (!anew && proofs.get(key)) return;

  const { readable } = view.installed;
  const folder = mkdtempSync(join(view.scratch, 'proof-'));
  const at = (name: string): string => join(folder, 'inside', name);
  const server = createServer((socket) => socket.destroy());
  try {
    mkdirSync(at('.'));
    for (const name of ['hidden', '../absent']) writeFileSync(at(name), 'text');
    writeFileSync(at('protected'), '');
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const argv = [process.execPath, '-e', PROBE, String((server.address() as AddressInfo).port)];
    const policy = { readable, writable: [at('.')], protected: [at('protected')], hidden: [at('hidden')] };
    await outputOf(backend.confine({ argv, env }, { cwd: at('.'), policy }).argv, { ...env, NODE_OPTIONS: '' });

    if (!existsSync(at('ran'))) throw new Error('a confined program did not run');
    const escapes = [
      (existsSync(at('../outside')) || statSync(at('protected')).size > 0) && 'write outside its folder',
      existsSync(at('read')) && 'read a hidden file',
      existsSync(at('connected')) && 'connect to a server of this machine',
    ].filter(Boolean);
    if (escapes.length) throw new Error(`a confined program could ${escapes.join(', and ')}`);
    proofs.set(key, true);
  } finally {
    server.close();
    rmSync(folder, { recursive: true, force: true });
  }
}
