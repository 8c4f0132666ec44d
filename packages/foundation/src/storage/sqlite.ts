import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { DatabaseSync } from '@photostructure/sqlite';
import { messageOf, UserError } from '../contracts/errors.ts';
import { installedPath } from '../files/index.ts';

export type Sqlite = InstanceType<typeof DatabaseSync>;

/** The addon that the build has copied. It has the interface of `node:sqlite`, which Node 20 lacks. */
export function loadSqlite(): typeof DatabaseSync {
  const system = `${process.platform}-${process.arch}${existsSync('/etc/alpine-release') ? '-musl' : ''}`;
  try {
    return createRequire(import.meta.url)(installedPath(`dist/sqlite/${system}.node`)).DatabaseSync;
  } catch (error) {
    throw new UserError(`tongs has no SQLite that runs on ${system}: ${messageOf(error).split('\n')[0]}`);
  }
}
