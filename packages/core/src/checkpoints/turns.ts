import { setTimeout as sleep } from 'node:timers/promises';
import { type Database, ownerLives, ownerName } from '@tongs/foundation/storage';
import { orAbort } from '@tongs/foundation/waiting';
import { isAbandoned } from './ledger.ts';

const HEARTBEAT_MS = 500;
const RETRY_MS = 20;
const PATIENCE_MS = 1000;
/** A holder that is silent for this long is suspended. */
const SILENCE_MS = 60_000;
/** The name under which a process holds every tree at once. */
const ALL_TREES = '*';

/** The trees that this process holds, for any of its agents. */
const HELD_HERE = new Set<string>();

interface Row {
  root: string;
  owner: string | null;
  command: string | null;
  aliveAt: number;
}

const isHeld = ({ owner, aliveAt }: Row): boolean => ownerLives(owner) && aliveAt > Date.now() - SILENCE_MS;

export interface Turn {
  /** What a killed holder was doing, and the latest time at which it can have been alive. */
  abandoned?: { work: unknown; diedBy: number };
  /** Leaves word for the next holder, should this process be killed. If `lasting`, also should it give up. */
  declare(work: object | undefined, options?: { lasting?: boolean }): void;
  /** Leaves the declared work to the next holder. */
  keep(): void;
  /** Runs `work` if no process is busy in any tree, and keeps them all waiting meanwhile. Returns whether it ran. */
  alone(work: () => Promise<void>): Promise<boolean>;
  release(): void;
}

/** Calls that change a tree take turns, within a process and across processes, so that each change has one author. */
export class Turns {
  readonly #database: Database;
  readonly #root: string;
  readonly #owner = ownerName();
  #last: Promise<unknown> = Promise.resolve();

  constructor(database: Database, root: string) {
    this.#database = database;
    this.#root = root;
  }

  async take(signal: AbortSignal, onWaiting?: () => void): Promise<Turn> {
    const previous = this.#last;
    let pass = (): void => {};
    const passed = new Promise<void>((resolve) => {
      pass = resolve;
    });
    this.#last = previous.then(() => passed);
    try {
      await orAbort(previous, signal);
      for (let tries = 1; ; tries++) {
        const claimed = this.#claim(this.#root, (other) => other.root === this.#root || other.root === ALL_TREES);
        if (claimed) return this.#turn(claimed.previous, pass);
        if (tries === PATIENCE_MS / RETRY_MS) onWaiting?.();
        await sleep(RETRY_MS, undefined, { signal });
      }
    } catch (error) {
      pass();
      throw error;
    }
  }

  isAbandoned(): boolean {
    return isAbandoned(this.#database, this.#root);
  }

  /** Waits for the turns of this process. */
  async idle(): Promise<void> {
    await this.#last;
  }

  #turn(previous: Row | undefined, pass: () => void): Turn {
    const database = this.#database;
    HELD_HERE.add(this.#root);
    let kept = !!previous?.command;
    const beat = (): void => {
      try {
        database.run('UPDATE turns SET alive_at = ? WHERE root IN (?, ?)', Date.now(), this.#root, ALL_TREES);
      } catch {
        // The holder's next write meets the same fault and reports it.
      }
    };
    const heartbeat = setInterval(beat, HEARTBEAT_MS).unref();
    // A process that was suspended for long has lost its turn, and must not end its successor's.
    const free = (root: string, keep = false): void => {
      const sql = `UPDATE turns SET ${keep ? "owner = ''" : 'owner = NULL, command = NULL'} WHERE root = ? AND owner = ?`;
      database.run(sql, root, this.#owner);
    };
    return {
      abandoned: previous?.command
        ? { work: JSON.parse(previous.command), diedBy: previous.aliveAt + 2 * HEARTBEAT_MS }
        : undefined,
      declare: (work, { lasting = false } = {}) => {
        const command = work ? JSON.stringify(work) : null;
        database.run('UPDATE turns SET command = ?, alive_at = ? WHERE root = ?', command, Date.now(), this.#root);
        kept = lasting && !!work;
      },
      keep: () => {
        kept = true;
      },
      alone: async (work) => {
        if (!this.#claim(ALL_TREES, (other) => other.root !== this.#root)) return false;
        HELD_HERE.add(ALL_TREES);
        await work().finally(() => HELD_HERE.delete(ALL_TREES) && free(ALL_TREES));
        return true;
      },
      release: () => {
        clearInterval(heartbeat);
        HELD_HERE.delete(this.#root);
        pass();
        // An earlier holder's work is as old as it was.
        const sql = 'UPDATE turns SET alive_at = ? WHERE root = ? AND command = ?';
        if (kept && previous) database.run(sql, previous.aliveAt, this.#root, previous.command);
        free(this.#root, kept);
      },
    };
  }

  #claim(root: string, blocks: (other: Row) => boolean): { previous?: Row } | undefined {
    return this.#database.transaction(() => {
      const holders = this.#database.all<Row>(
        'SELECT root, owner, command, alive_at AS aliveAt FROM turns WHERE owner IS NOT NULL',
      );
      // This process's own turns have ended, even if a full disk kept it from saying so.
      const isOver = (other: Row): boolean => other.owner === this.#owner && !HELD_HERE.has(other.root);
      if (holders.some((other) => blocks(other) && isHeld(other) && !isOver(other))) return undefined;
      this.#database.run(
        `INSERT INTO turns (root, owner, alive_at) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET owner = excluded.owner, alive_at = excluded.alive_at`,
        root,
        this.#owner,
        Date.now(),
      );
      return { previous: holders.find((other) => other.root === root) };
    });
  }
}
