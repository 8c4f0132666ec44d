import { setTimeout as sleep } from 'node:timers/promises';
import { ResponseError } from 'vscode-jsonrpc/node';
import type { Connection } from './connection.ts';
import { type Diagnostic, isError, pathOf, type ServerCapabilities, uriOf } from './protocol.ts';

const TSSERVER = 'typescript.tsserverRequest';
/** A pushing server sends a file's errors in parts, and never says which is the last. */
const QUIET_MS = 300;
const POLL_MS = 20;
/** For a server that is known to say nothing of a clean file, unless its pushes have taken longer. */
const SILENCE_MS = 1000;
/** ContentModified and ServerCancelled, which mean "ask again". */
const RETRIED = [-32801, -32802];
const MAX_RETRIES = 20;

interface Published {
  uri: string;
  version?: number;
  diagnostics: Diagnostic[];
}

interface TsserverDiagnostic {
  start: { line: number; offset: number };
  text: string;
  code: number;
  category: string;
}

/** Gets a server's errors for the documents as they were last sent, by whichever way the server offers. */
export class Diagnostics {
  readonly #connection: Connection;
  readonly #pushed = new Map<string, Diagnostic[]>();
  /** The versions that the server has yet to push errors for. */
  readonly #owed = new Map<string, number>();
  readonly #busyWith = new Set<unknown>();
  #way: 'push' | 'pull' | 'tsserver' = 'push';
  #lastActivity = 0;
  #lastSent = 0;
  #slowestPushMs = 0;
  #staysSilent = false;

  constructor(connection: Connection) {
    this.#connection = connection;
    const { rpc } = connection;
    rpc.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }: Published) => {
      const path = pathOf(uri);
      if (!path || (version ?? Number.POSITIVE_INFINITY) < (this.#owed.get(path) ?? 0)) return;
      this.#pushed.set(path, diagnostics.filter(isError));
      if (this.#owed.delete(path))
        this.#slowestPushMs = Math.max(this.#slowestPushMs, performance.now() - this.#lastSent);
      this.#lastActivity = performance.now();
    });
    rpc.onNotification('$/progress', ({ token, value }: { token: unknown; value?: { kind?: string } }) => {
      if (value?.kind === 'begin') this.#busyWith.add(token);
      if (value?.kind === 'end') this.#busyWith.delete(token);
      this.#lastActivity = performance.now();
    });
    rpc.onRequest('client/registerCapability', ({ registrations }: { registrations: { method: string }[] }) => {
      if (registrations.some(({ method }) => method === 'textDocument/diagnostic')) this.#way = 'pull';
      return null;
    });
  }

  chooseWay({ diagnosticProvider, executeCommandProvider }: ServerCapabilities): void {
    if (diagnosticProvider) this.#way = 'pull';
    // typescript-language-server pushes without versions, and not at all when a clean file stays clean.
    else if (executeCommandProvider?.commands?.includes(TSSERVER)) this.#way = 'tsserver';
  }

  /** Without a version, the document was closed. */
  sent(path: string, version?: number): void {
    this.#lastSent = this.#lastActivity = performance.now();
    if (version) this.#owed.set(path, version);
    else for (const known of [this.#owed, this.#pushed]) known.delete(path);
  }

  async errorsIn(paths: string[], signal: AbortSignal): Promise<Map<string, Diagnostic[]>> {
    await this.settle(signal);
    const errors = new Map<string, Diagnostic[]>();
    for (const path of paths) {
      signal.throwIfAborted();
      if (this.#way === 'push') errors.set(path, this.#pushed.get(path) ?? []);
      else errors.set(path, await (this.#way === 'pull' ? this.#pull(path, signal) : this.#askTsserver(path)));
    }
    return errors;
  }

  /** Waits until the server has done what it says it is doing, and has pushed what it owes. */
  async settle(signal: AbortSignal): Promise<void> {
    const isSettled = (): boolean =>
      !this.#busyWith.size &&
      (this.#way !== 'push' || (!this.#owed.size && performance.now() - this.#lastActivity > QUIET_MS));
    const started = performance.now();
    while (!isSettled()) {
      this.#connection.ended.throwIfAborted();
      if (performance.now() - Math.max(started, this.#lastActivity) > this.#patienceMs()) {
        await this.#catchUp(signal);
        this.#staysSilent ||= this.#owed.size > 0;
        this.#owed.clear();
        this.#busyWith.clear();
        return;
      }
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  /** Taking a slow server for a silent one would blame an edit for old errors, so the first wait is longer. */
  #patienceMs(): number {
    const { timeoutMs } = this.#connection;
    if (this.#busyWith.size) return timeoutMs / 2;
    return Math.max(this.#staysSilent ? SILENCE_MS : timeoutMs / 6, 2 * this.#slowestPushMs);
  }

  /** A server answers about a file once it has analysed it, so silence after that means no news. Even a refusal counts. */
  async #catchUp(signal: AbortSignal): Promise<void> {
    const ask = (method: string, params: object): Promise<unknown> =>
      this.#connection.request(method, params).catch(() => this.#connection.ended.throwIfAborted());
    const position = { line: 0, character: 0 };
    const hovers = [...this.#owed.keys()].map((path) =>
      ask('textDocument/hover', { textDocument: { uri: uriOf(path) }, position }),
    );
    await Promise.all([ask('$/ping', {}), ...hovers]);
    await sleep(QUIET_MS, undefined, { signal });
  }

  async #pull(path: string, signal: AbortSignal): Promise<Diagnostic[]> {
    const params = { textDocument: { uri: uriOf(path) } };
    for (let attempt = 0; ; attempt++) {
      try {
        const report = await this.#connection.request<{ items?: Diagnostic[] } | null>(
          'textDocument/diagnostic',
          params,
        );
        return report?.items?.filter(isError) ?? [];
      } catch (error) {
        if (!(error instanceof ResponseError && RETRIED.includes(error.code)) || attempt === MAX_RETRIES) throw error;
        await sleep(POLL_MS * attempt, undefined, { signal });
      }
    }
  }

  async #askTsserver(path: string): Promise<Diagnostic[]> {
    const answers = await Promise.all(
      ['syntacticDiagnosticsSync', 'semanticDiagnosticsSync'].map((command) =>
        this.#connection.request<{ body?: TsserverDiagnostic[] } | null>('workspace/executeCommand', {
          command: TSSERVER,
          arguments: [command, { file: uriOf(path) }],
        }),
      ),
    );
    return answers
      .flatMap((answer) => answer?.body ?? [])
      .filter(({ category }) => category === 'error')
      .map(({ start: { line, offset }, text, code }) => {
        const start = { line: line - 1, character: offset - 1 };
        return { range: { start, end: start }, message: text, code };
      });
  }
}
