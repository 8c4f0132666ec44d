import type { Conversation, Entry, LoggedMessage, Prefix } from '../contracts/conversation.ts';
import { UserError } from '../contracts/errors.ts';
import type { Message } from '../contracts/message.ts';
import { collapseSpace, truncated } from '../text/index.ts';
import type { Database } from './database.ts';
import { ownerName } from './owner.ts';

const TITLE_LENGTH = 100;

interface Link {
  id: number;
  parentId: number | null;
  kind: Entry['kind'];
  key: string | null;
}

export interface LogIdentity {
  id: string;
  treeId: number;
  parentId?: string;
}

function titleOf(entry: Entry): string | undefined {
  const typed = entry.kind === 'message' && entry.message.role === 'user' ? entry.message.typed : undefined;
  return typed && collapseSpace(truncated(typed.trim(), TITLE_LENGTH));
}

export function requestTitle(database: Database, id: number): string | undefined {
  const row = database.get<{ kind: string; data: string }>('SELECT kind, data FROM entries WHERE id = ?', id);
  return row && titleOf({ kind: row.kind, ...JSON.parse(row.data) });
}

/**
 * Memory holds only what the next request needs. A conversation is stored from its first message on:
 * state set before that waits, so that starting tongs and leaving stores nothing.
 */
export class ConversationLog implements Conversation {
  readonly id: string;
  head: number | undefined;
  prefix: Prefix | undefined;
  messages: Message[] = [];
  readonly #database: Database;
  readonly #identity: LogIdentity;
  readonly #state = new Map<string, unknown>();
  /** The values that go into the next commit. */
  readonly #waiting = new Map<string, unknown>();

  constructor(database: Database, identity: LogIdentity, head?: number) {
    this.id = identity.id;
    this.#database = database;
    this.#identity = identity;
    this.head = head;
    if (this.#stored) this.#load();
  }

  get #stored(): boolean {
    return this.head !== undefined;
  }

  append(entry: Entry): number {
    const states = Array.from(this.#waiting, ([key, value]): Entry => ({ kind: 'state', key, value }));
    const all = [...states, entry];
    try {
      this.#commit(all, this.head);
    } finally {
      // What was set before the first entry belongs to none, and outlasts a failure.
      if (this.#stored) this.#waiting.clear();
    }
    for (const committed of all) this.#apply(committed);
    return this.head as number;
  }

  state<Value>(key: string): Value | undefined {
    return (this.#waiting.has(key) ? this.#waiting : this.#state).get(key) as Value | undefined;
  }

  setState(key: string, value: unknown): void {
    if (JSON.stringify(value) === JSON.stringify(this.state(key))) return;
    if (this.#stored) this.append({ kind: 'state', key, value });
    else this.setStateWithNext(key, value);
  }

  setStateWithNext(key: string, value: unknown): void {
    this.#waiting.set(key, value);
  }

  *history(order: 'oldest' | 'newest'): Iterable<LoggedMessage> {
    const links = this.#path().filter((link) => link.kind === 'message');
    for (const { id } of order === 'oldest' ? links.reverse() : links) {
      const row = this.#database.get<{ data: string; display: string | null }>(
        'SELECT data, display FROM entries WHERE id = ?',
        id,
      );
      if (!row) continue;
      yield { id, message: JSON.parse(row.data).message, display: row.display ? JSON.parse(row.display) : undefined };
    }
  }

  rewindBefore(entryId: number): void {
    this.#rewind(this.#path().find((link) => link.id === entryId)?.parentId ?? undefined);
  }

  rewindTo(entryId: number): void {
    this.#rewind(entryId);
  }

  /** Every entry on the way to the head, oldest first. */
  *entries(): Iterable<[id: number, entry: Entry]> {
    const messages = this.history('oldest')[Symbol.iterator]();
    for (const { id, kind } of this.#path().reverse()) {
      if (kind !== 'message') yield [id, this.#read(id)];
      else {
        const { message, display } = messages.next().value as LoggedMessage;
        yield [id, { kind, message, display }];
      }
    }
  }

  #rewind(parentId: number | undefined): void {
    this.#commit([{ kind: 'rewind' }], parentId);
    this.#load();
  }

  /** Each entry is the parent of the next, and the last becomes the head. */
  #commit(entries: Entry[], parentId: number | undefined): void {
    this.head = this.#database.transaction(() => {
      if (!this.#stored) this.#create();
      const head = entries.reduce((parent, entry) => this.#insert(entry, parent), parentId);
      this.#database.run(
        'UPDATE conversations SET head_id = ?, updated_at = ?, title = coalesce(title, ?) WHERE id = ?',
        head ?? null,
        Date.now(),
        entries.map(titleOf).find((title) => title !== undefined) ?? null,
        this.id,
      );
      return head;
    });
  }

  #create(): void {
    const { id, treeId, parentId = null } = this.#identity;
    this.#database.run(
      `INSERT INTO conversations (id, tree_id, parent_id, updated_at, owner, running)
       VALUES (?, ?, ?, ?, ?, 1)`,
      id,
      treeId,
      parentId,
      Date.now(),
      ownerName(),
    );
  }

  #insert(entry: Entry, parentId: number | undefined): number {
    const { display, ...data } = entry as Entry & { display?: unknown };
    const { lastInsertRowid } = this.#database.run(
      'INSERT INTO entries (conversation_id, parent_id, kind, key, data, display) VALUES (?, ?, ?, ?, ?, ?)',
      this.id,
      parentId ?? null,
      entry.kind,
      entry.kind === 'state' ? entry.key : null,
      JSON.stringify(data),
      display ? JSON.stringify(display) : null,
    );
    return lastInsertRowid;
  }

  #apply(entry: Entry): void {
    switch (entry.kind) {
      case 'prefix':
        this.prefix = entry.prefix;
        break;
      case 'message':
        this.messages.push(entry.message);
        break;
      case 'compaction':
      case 'repair':
        this.messages = [...entry.messages];
        break;
      case 'state':
        this.#state.set(entry.key, entry.value);
        break;
      case 'rewind':
        break;
    }
  }

  /** Reads only the entries that no later one has replaced. */
  #load(): void {
    const replaced = new Set<string>();
    const current = this.#path().filter(({ kind, key }) => {
      if (kind === 'message') return !replaced.has('compaction');
      const slot = kind === 'repair' ? 'compaction' : `${kind}${key ?? ''}`;
      return !replaced.has(slot) && replaced.add(slot);
    });
    this.prefix = undefined;
    this.messages = [];
    this.#state.clear();
    this.#waiting.clear();
    for (const { id } of current.reverse()) this.#apply(this.#read(id));
  }

  #read(id: number): Entry {
    try {
      return JSON.parse(this.#database.get<{ data: string }>('SELECT data FROM entries WHERE id = ?', id)?.data ?? '');
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      throw new UserError(`Entry ${id} of conversation ${this.id} is damaged. Start a new conversation.`);
    }
  }

  /** From the head back to the first entry. */
  #path(): Link[] {
    let next = this.head ?? null;
    return this.#database
      .all<Link>(
        'SELECT id, parent_id AS parentId, kind, key FROM entries WHERE conversation_id = ? ORDER BY id DESC',
        this.id,
      )
      .filter((link) => {
        if (link.id !== next) return false;
        next = link.parentId;
        return true;
      });
  }
}
