import type { ChildProcess } from 'node:child_process';
import { waitAtMost } from '../waiting/index.ts';
import { endGroup } from './owned.ts';

const KEPT_CHARACTERS = 2000;
/** A child of the child may hold the pipe open, so its end may never come. */
const LAST_WORDS_MS = 1000;

/** A child that tongs talks to, with what is needed to say why it ended. */
export class WatchedChild {
  readonly #process: ChildProcess;
  /** Resolves when it has ended and its last words have arrived: to the error, if it could not start. */
  readonly ended: Promise<Error | undefined>;
  #complaint = '';

  constructor(child: ChildProcess) {
    this.#process = child;
    // A broken pipe means that the process has ended, which says more.
    child.stdin?.on('error', () => {});
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      this.#complaint = (this.#complaint + text).slice(-KEPT_CHARACTERS);
    });
    this.ended = new Promise((end) => {
      const said = new Promise((resolve) => child.stderr?.once('close', resolve));
      child.once('exit', () => waitAtMost(LAST_WORDS_MS, said).then(() => end(undefined)));
      child.on('error', (error) => {
        this.#complaint ||= error.message;
        end(error);
      });
    });
  }

  /** Why it could not start, or the end of what it wrote to standard error. */
  get complaint(): string {
    return this.#complaint.trim();
  }

  /** Such as `exited with code 1`. */
  get exit(): string {
    return `exited with ${this.#process.signalCode ?? `code ${this.#process.exitCode}`}`;
  }

  /** Ends a child of `spawnOwned` and all that it started. */
  async end(): Promise<void> {
    await endGroup(this.#process);
    await waitAtMost(LAST_WORDS_MS, this.ended);
  }
}
