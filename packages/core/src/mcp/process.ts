import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { codeOf } from '@tongs/foundation';
import { endGroup, spawnOwned, WatchedChild } from '@tongs/foundation/processes';
import { waitAtMost } from '@tongs/foundation/waiting';
import type { LocalConfig } from '../mcp-config/index.ts';

const SHOWN_CHARACTERS = 600;
const GRACE_MS = 300;

/** A stdio server's process. It needs no protocol code, so it can start before that is loaded. */
export class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<void>;
  /** Why it ended, unless it was asked to leave. */
  fate: string | undefined;
  #dismissed = false;

  constructor({ command, args, env, cwd }: LocalConfig, childEnv: NodeJS.ProcessEnv) {
    this.child = spawnOwned(command, args, { cwd, env: { ...childEnv, ...env }, stdio: 'pipe' });
    const watched = new WatchedChild(this.child);
    this.ended = watched.ended.then((error) => {
      const notFound = codeOf(error) === 'ENOENT' && `the command "${command}" was not found in ${cwd} or on the PATH`;
      const exit = [`it ${watched.exit}`, watched.complaint.slice(-SHOWN_CHARACTERS)].filter(Boolean).join(': ');
      if (!this.#dismissed) this.fate ??= notFound || error?.message || exit;
    });
  }

  /** The end of its input asks a server to finish what it is writing and leave. */
  async leave(): Promise<void> {
    this.#dismissed = true;
    this.child.stdin.end();
    await waitAtMost(GRACE_MS, this.ended);
    await this.kill();
  }

  kill(): Promise<void> {
    return endGroup(this.child);
  }
}
