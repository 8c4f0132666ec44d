import { setTimeout as sleep } from 'node:timers/promises';
import { ResponseError } from 'vscode-jsonrpc/node';
import type { Connection } from './connection.ts';
import { type Diagnostic, isError, pathOf, type ServerCapabilities, uriOf } from './protocol.ts';

const TSSERVER = 'typescript.tsserverRequest';
/** A pushing server sends a file's errors in parts, and never says which is the last. */
const QUIET_MS = 300;
const POLL_MS = 20;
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

  constructor(connection: Connection) {
    this.#connection = connection;
    const { rpc } = connection;
    rpc.onNotification('textDocument/publishDiagnostics', ({ uri, version, diagnostics }: Published) => {
      const path = pathOf(uri);
      if (!path || (version ?? Number.POSITIVE_INFINITY) < (this.#owed.get(path) ?? 0)) return;
      this.#pushed.set(path, diagnostics.filter(isError));
      this.#owed.delete(path);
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
    this.#lastActivity = performance.now();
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
      if (performance.now() - Math.max(started, this.#lastActivity) > this.#connection.timeoutMs / 2) {
        // Silence means that nothing has changed, if the server still answers. Even a refusal is an answer.
        await this.#connection.request('$/ping', {}).catch(() => this.#connection.ended.throwIfAborted());
        this.#owed.clear();
        this.#busyWith.clear();
        return;
      }
      await sleep(POLL_MS, undefined, { signal });
    }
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
