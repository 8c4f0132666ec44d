import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { StoredOAuthClientInformation, StoredOAuthTokens } from '@modelcontextprotocol/client';
import { digest } from '@tongs/foundation/cache';
import { readJsonFile, writeAtomically } from '@tongs/foundation/files';

interface Stored {
  client?: StoredOAuthClientInformation;
  tokens?: StoredOAuthTokens;
  /** What the last sign-in asked for, and what the server has demanded since. */
  scope?: string;
}

/**
 * A remote server's OAuth tokens, in a file that only the user can read. They belong to the address,
 * so a project that reuses a server's name never gets them.
 */
export class Credentials {
  readonly #path: string;

  constructor(home: string, url: string) {
    this.#path = join(home, 'mcp-auth', `${digest(url)}.json`);
  }

  /** Read each time, because another tongs may have refreshed them. */
  read(): Stored {
    return readJsonFile(this.#path) ?? {};
  }

  update(change: Stored): void {
    writeAtomically(this.#path, JSON.stringify({ ...this.read(), ...change }));
  }

  forget(): void {
    rmSync(this.#path, { force: true });
  }
}
