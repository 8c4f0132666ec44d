import { existsSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { orAbort } from '@tongs/foundation/waiting';
import { listFiles } from '../search/ripgrep.ts';
import { Connection, type Launch } from './connection.ts';
import { Diagnostics } from './diagnostics.ts';
import { readDocument } from './document.ts';
import { type Diagnostic, FILE_EVENT, uriOf } from './protocol.ts';
import { type FoundServer, serves } from './servers.ts';

const MAX_FOLLOWED = 16;

const LANGUAGE_IDS: [RegExp, string][] = [
  [/^\.[cm]?js$/, 'javascript'],
  [/^\.jsx$/, 'javascriptreact'],
  [/^\.tsx$/, 'typescriptreact'],
  [/^\.(?:cc|cpp|cxx|hh|hpp|hxx)$/, 'cpp'],
];

/** Documents by path. */
export type Texts = Map<string, string>;
export type Errors = Map<string, Diagnostic[]>;

/** One running server. It is shown one set of documents at a time, which need not be what is on disk. */
export class Client {
  readonly #server: FoundServer;
  readonly #root: string;
  readonly #env: NodeJS.ProcessEnv;
  readonly #connection: Connection;
  readonly #diagnostics: Diagnostics;
  /** The files whose errors are watched, the latest touched last. */
  readonly #followed = new Set<string>();
  readonly #open: Texts = new Map();
  /** The errors of the open documents, once they are known. */
  #errors: Errors | undefined;
  #version = 0;
  #stamps = new Map<string, number>();
  #diskIsKnown = false;
  #turn: Promise<unknown>;

  constructor(server: FoundServer, root: string, launch: Launch, onFailure: (text: string) => void) {
    this.#server = withInterpreter(server, root);
    this.#root = root;
    this.#env = launch.env;
    this.#connection = new Connection(this.#server, root, launch, onFailure);
    this.#diagnostics = new Diagnostics(this.#connection);
    this.#turn = this.#connection.initialize().then(
      (capabilities) => this.#diagnostics.chooseWay(capabilities),
      () => {},
    );
  }

  get ended(): AbortSignal {
    return this.#connection.ended;
  }

  follow(path: string): void {
    this.#followed.delete(path);
    this.#followed.add(path);
    for (const oldest of this.#followed) if (this.#followed.size > MAX_FOLLOWED) this.#followed.delete(oldest);
  }

  /** The followed files and `more`, as they are on disk. */
  snapshot(more: Iterable<string> = []): Texts {
    const texts: Texts = new Map();
    for (const path of new Set([...more, ...this.#followed])) {
      const text = readDocument(path);
      if (text !== undefined) texts.set(path, text);
    }
    return texts;
  }

  /** Any file may have changed, as after a command. */
  doubtDisk(): void {
    this.#diskIsKnown = false;
  }

  errorsIn(texts: Texts, signal: AbortSignal): Promise<Errors> {
    return this.#showing(texts, signal, async (stop) => {
      this.#errors ??= await this.#diagnostics.errorsIn([...texts.keys()], stop);
      return this.#errors;
    });
  }

  /** Asks about the files as they are on disk. */
  async ask<Result>(method: string, params: object, signal: AbortSignal): Promise<Result> {
    const answer = this.#showing(this.snapshot(), signal, async (stop) => {
      await this.#diagnostics.settle(stop);
      return this.#connection.request<Result>(method, params);
    });
    return orAbort(answer, signal);
  }

  close(): Promise<void> {
    return this.#connection.close();
  }

  #showing<Result>(texts: Texts, signal: AbortSignal, work: (stop: AbortSignal) => Promise<Result>): Promise<Result> {
    const result = this.#turn.then(async () => {
      this.ended.throwIfAborted();
      signal.throwIfAborted();
      if (!this.#diskIsKnown) await this.#reportDisk();
      this.#show(texts);
      return work(signal);
    });
    this.#turn = result.catch(() => {});
    return result;
  }

  #show(texts: Texts): void {
    const send = (method: string, path: string, document: object, rest?: object): void => {
      this.#errors = undefined;
      this.#connection.notify(`textDocument/${method}`, { textDocument: { uri: uriOf(path), ...document }, ...rest });
    };
    for (const path of this.#open.keys()) {
      if (texts.has(path)) continue;
      this.#open.delete(path);
      this.#diagnostics.sent(path);
      send('didClose', path, {});
    }
    for (const [path, text] of texts) {
      if (this.#open.get(path) === text) continue;
      const version = ++this.#version;
      this.#diagnostics.sent(path, version);
      if (this.#open.has(path)) send('didChange', path, { version }, { contentChanges: [{ text }] });
      else send('didOpen', path, { version, text, languageId: languageIdOf(path, this.#server) });
      this.#open.set(path, text);
    }
  }

  /** Most servers leave the watching of files to the client. Looking when it matters costs nothing while idle. */
  async #reportDisk(): Promise<void> {
    this.#diskIsKnown = true;
    this.#errors = undefined;
    const before = this.#stamps;
    const paths = (await listFiles(this.#root, { env: this.#env, signal: this.ended }))
      .filter((path) => serves(this.#server, path))
      .map((path) => join(this.#root, path));
    const now = new Map(paths.map((path) => [path, statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0]));
    this.#stamps = now;
    if (!this.#version) return;
    const changes = [...new Set([...before.keys(), ...paths])]
      .filter((path) => before.get(path) !== now.get(path))
      .map((path) => ({
        uri: uriOf(path),
        type: FILE_EVENT[!now.has(path) ? 'deleted' : before.has(path) ? 'changed' : 'created'],
      }));
    if (changes.length) this.#connection.notify('workspace/didChangeWatchedFiles', { changes });
  }
}

function languageIdOf(path: string, { languageId, name }: FoundServer): string {
  const extension = extname(path).toLowerCase();
  return languageId ?? LANGUAGE_IDS.find(([pattern]) => pattern.test(extension))?.[1] ?? name;
}

/** Without the project's environment, pyright would call every import of a library an error. */
function withInterpreter(server: FoundServer, root: string): FoundServer {
  if (server.name !== 'python' || server.settings) return server;
  const pythonPath = ['.venv', 'venv'].map((name) => join(root, name, 'bin/python')).find(existsSync);
  return pythonPath ? { ...server, settings: { python: { pythonPath } } } : server;
}
