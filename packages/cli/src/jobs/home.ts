import { mkdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { AgentOptions } from '@tongs/agent';
import { JobStore } from '@tongs/foundation/jobs';
import { homeOf, userHomeOf } from '@tongs/foundation/paths';
import { type Database, openDatabase } from '@tongs/foundation/storage';

/** All that it takes to find jobs and talk to them. No agent is loaded for that, and no settings are read. */
export interface JobHome {
  home: string;
  /** Only its owner can enter it. */
  socketFolder: string;
  env: NodeJS.ProcessEnv;
  database: Database;
  jobs: JobStore;
  /** Of the command line, where it runs a conversation with `-w`. */
  options?: AgentOptions;
}

/** `lastly` runs when the process has nothing else left to write. */
export function openJobHome(lastly?: () => void): JobHome {
  const { env } = process;
  const wanted = homeOf(env, userHomeOf(env));
  mkdirSync(join(wanted, 'jobs'), { recursive: true, mode: 0o700 });
  const home = realpathSync.native(wanted);
  const database = openDatabase(join(home, 'tongs.db'));
  process.on('exit', () => {
    lastly?.();
    database.close();
  });
  return { home, socketFolder: join(home, 'jobs'), env, database, jobs: new JobStore(database) };
}
