import { mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Keeper, startKeeper } from '../executors/index.ts';

const START_TIMEOUT_MS = 30_000;
const SCRIPT = 'PATH=/usr/bin:/bin:$PATH; echo $$; read -r _; chmod -R u+rwx "$1"; rm -rf "$1"';

export interface Scratch {
  /** For tongs alone. */
  folder: string;
  /** Inside `folder`, for commands. */
  tmp: string;
  /** Its greeting is the pid of a process that runs under `wrapper`. */
  keeper: Keeper;
}

/** A temporary folder that is removed when tongs ends, even by SIGKILL. */
export async function openScratch(env: NodeJS.ProcessEnv, wrapper: string[] = []): Promise<Scratch> {
  const folder = realpathSync.native(mkdtempSync(join(env.TMPDIR || tmpdir(), 'tongs-sandbox-')));
  const tmp = join(folder, 'tmp');
  try {
    mkdirSync(tmp);
    const argv = [...wrapper, '/bin/sh', '-c', SCRIPT, 'tongs-sandbox', folder];
    return { folder, tmp, keeper: await startKeeper(argv, env, AbortSignal.timeout(START_TIMEOUT_MS)) };
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}
