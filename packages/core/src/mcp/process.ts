import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { resolve } from 'node:path';
import { codeOf } from '@tongs/foundation';
import { endGroup, spawnOwned } from '@tongs/foundation/processes';
import { waitAtMost } from '@tongs/foundation/waiting';
import type { LocalConfig } from '../mcp-config/index.ts';

const KEPT_STDERR_CHARACTERS = 600;
const LAST_WORDS_MS = 100;
const GRACE_MS = 300;

/** A stdio server's process. It needs no protocol code, so it can start before that is loaded. */
export class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly ended: Promise<void>;
  /** Why it ended, unless it was asked to leave. */
  fate: string | undefined;
  #stderr = '';
  #dismissed = false;

  constructor({ command, args, env, cwd = '.' }: LocalConfig, root: string, childEnv: NodeJS.ProcessEnv) {
    const options = { cwd: resolve(root, cwd), env: { ...childEnv, CLAUDE_PROJECT_DIR: root, ...env } };
    this.child = spawnOwned(command, args, { ...options, stdio: 'pipe' });
    // A broken pipe means that the process has ended, which is reported below.
    this.child.stdin.on('error', () => {});
    this.child.stderr.setEncoding('utf8').on('data', (text) => {
      this.#stderr = (this.#stderr + text).slice(-KEPT_STDERR_CHARACTERS);
    });
    this.ended = new Promise<string>((end) => {
      this.child.on('error', (error) =>
        end(
          codeOf(error) === 'ENOENT'
            ? `the command "${command}" was not found in ${options.cwd} or on the PATH`
            : error.message,
        ),
      );
      const report = (): void => {
        const { exitCode, signalCode } = this.child;
        end([`it exited with ${signalCode ?? `code ${exitCode}`}`, this.#stderr.trim()].filter(Boolean).join(': '));
      };
      // A child of the server may hold the pipes open, so `close` alone may never come.
      this.child.once('close', report).once('exit', () => setTimeout(report, LAST_WORDS_MS).unref());
    }).then((fate) => {
      if (!this.#dismissed) this.fate ??= fate;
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
