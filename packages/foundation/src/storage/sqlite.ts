import { existsSync } from 'node:fs';
import type { DatabaseSync } from '@photostructure/sqlite';
import { messageOf, UserError } from '../contracts/errors.ts';
import { installedPath } from '../files/index.ts';

export type Sqlite = InstanceType<typeof DatabaseSync>;

const addon: { exports: { DatabaseSync?: typeof DatabaseSync } } = { exports: {} };

/** The addon that the build has copied. It has the interface of `node:sqlite`, which Node 20 lacks. */
export function loadSqlite(): typeof DatabaseSync {
  const system = `${process.platform}-${process.arch}${existsSync('/etc/alpine-release') ? '-musl' : ''}`;
  try {
    if (!addon.exports.DatabaseSync) process.dlopen(addon, installedPath(`dist/sqlite/${system}.node`));
    return addon.exports.DatabaseSync as typeof DatabaseSync;
  } catch (error) {
    throw new UserError(`tongs has no SQLite that runs on ${system}: ${messageOf(error).split('\n')[0]}`);
  }
}
