import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { readableEntries } from '@tongs/foundation/paths';
import type { Workspace } from '@tongs/foundation/settings';
import type { Finding } from './finding.ts';

/** What can grow, and how each part is freed. */
const PARTS: Record<string, string> = {
  'tongs.db': 'conversations. `tongs sessions --delete ID` removes one',
  checkpoints:
    'copies for undo, capped by undoStoreMegabytes. Deleting it while tongs is idle ends undo of past requests',
  worktrees: 'work that is not merged. `tongs jobs --all` lists it, and `tongs jobs drop ID` removes one',
  cache: "compiled code, repo maps and the sandbox's package caches. It can be deleted while tongs is idle",
  output: 'long outputs of commands. It can be deleted',
  quarantine: 'protected files that sandboxed commands made. Look at them, then delete it',
  logs: 'debug logs. It can be deleted',
  plans: 'reports of plans, and copies of the files that a resume took back. It can be deleted',
};

function bytesOf(top: string): number {
  const paths = [top];
  let bytes = 0;
  for (const path of paths) {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    bytes += (stats?.blocks ?? 0) * 512;
    if (stats?.isDirectory()) for (const { name } of readableEntries(path)) paths.push(join(path, name));
  }
  return bytes;
}

const megabytes = (bytes: number): string => `${(bytes / 2 ** 20).toFixed(1)} MB`;

export async function checkStorage({ home }: Workspace): Promise<Finding[]> {
  const sizes = new Map<string, number>();
  for (const { name } of readableEntries(home)) {
    const part = name.replace(/-(wal|shm)$/, '');
    sizes.set(part, (sizes.get(part) ?? 0) + bytesOf(join(home, name)));
  }
  const total = [...sizes.values()].reduce((sum, bytes) => sum + bytes, 0);
  const parts = [...sizes].filter(([name]) => Object.hasOwn(PARTS, name)).sort(([, a], [, b]) => b - a);
  const details = parts.map(([name, bytes]) => `${name}, ${megabytes(bytes)}: ${PARTS[name]}.`);
  return [`${home} holds ${megabytes(total)}`, ...details].map((detail) => ({ name: 'storage', status: 'ok', detail }));
}
