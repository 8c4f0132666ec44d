import type { ChildProcess } from 'node:child_process';
import { basename } from 'node:path';
import { messageOf, ToolError } from '@tongs/foundation';
import { endGroup, spawnOwned, WatchedChild } from '@tongs/foundation/processes';
import { orAbort } from '@tongs/foundation/waiting';
import { createMessageConnection, type MessageConnection, ResponseError } from 'vscode-jsonrpc/node';
import { CLIENT_CAPABILITIES, type ServerCapabilities, uriOf } from './protocol.ts';
import type { FoundServer } from './servers.ts';

const TIMEOUT_SECONDS = 30;
const MAX_COMPLAINT = 300;

export interface Launch {
  argv: string[];
  env: NodeJS.ProcessEnv;
}

/** A server's process and the messages to and from it. The first sign that it hangs or has died ends it for good. */
export class Connection {
  readonly rpc: MessageConnection;
  readonly timeoutMs: number;
  readonly #server: FoundServer;
  readonly #root: string;
  readonly #child: ChildProcess;
  readonly #ended = new AbortController();
  readonly #onFailure: (text: string) => void;

  constructor(server: FoundServer, root: string, { argv, env }: Launch, onFailure: (text: string) => void) {
    this.#server = server;
    this.#root = root;
    this.#onFailure = onFailure;
    this.timeoutMs = (server.timeoutSeconds ?? TIMEOUT_SECONDS) * 1000;
    const [program = '', ...args] = argv;
    const child = spawnOwned(program, args, { cwd: root, env });
    this.#child = child;
    const watched = new WatchedChild(child);
    void watched.ended.then((error) => {
      const said = watched.complaint.split('\n', 1)[0]?.slice(0, MAX_COMPLAINT);
      this.fail(error ? `could not start (${error.message})` : `${watched.exit}${said ? ` (${said})` : ''}`);
    });

    this.rpc = createMessageConnection(child.stdout, child.stdin);
    this.rpc.onRequest('workspace/configuration', ({ items }: { items: { section?: string }[] }) =>
      items.map(({ section }) => sectionOf(server.settings, section)),
    );
    this.rpc.onRequest('workspace/workspaceFolders', () => this.#folders());
    this.rpc.onRequest('workspace/applyEdit', () => ({ applied: false }));
    this.rpc.onRequest(() => null);
  }

  /** Its reason says what became of the server. */
  get ended(): AbortSignal {
    return this.#ended.signal;
  }

  async initialize(): Promise<ServerCapabilities> {
    const { initializationOptions, settings = {} } = this.#server;
    try {
      this.rpc.listen();
      const { capabilities } = await this.request<{ capabilities: ServerCapabilities }>('initialize', {
        // A server exits when it cannot see this process, and in the sandbox it cannot.
        processId: null,
        clientInfo: { name: 'tongs' },
        rootUri: uriOf(this.#root),
        workspaceFolders: this.#folders(),
        capabilities: CLIENT_CAPABILITIES,
        initializationOptions,
      });
      this.notify('initialized', {});
      this.notify('workspace/didChangeConfiguration', { settings });
      return capabilities ?? {};
    } catch (error) {
      this.fail(`refused to start (${messageOf(error).slice(0, MAX_COMPLAINT)})`);
      throw this.ended.reason;
    }
  }

  /** A refusal is a `ResponseError`. */
  async request<Result>(method: string, params: object): Promise<Result> {
    const timer = setTimeout(() => this.fail(`gave no answer in ${this.timeoutMs / 1000} s`), this.timeoutMs);
    const answer = Promise.resolve()
      .then(() => this.rpc.sendRequest<Result>(method, params))
      // The pipe has broken, so the exit or the timer follows.
      .catch((error) => (isRefusal(error) ? Promise.reject(error) : new Promise<never>(() => {})));
    return orAbort(answer, this.ended).finally(() => clearTimeout(timer));
  }

  notify(method: string, params: object): void {
    Promise.resolve()
      .then(() => this.rpc.sendNotification(method, params))
      .catch(() => {});
  }

  fail(what: string): void {
    if (this.ended.aborted) return;
    const text = `The language server ${basename(this.#server.program)} ${what}, and stays off until tongs starts again.`;
    this.#onFailure(text);
    void this.close(text);
  }

  /** It holds nothing that needs saving, so it gets a signal and no farewell to wait for. */
  async close(reason = 'The language server has been stopped.'): Promise<void> {
    this.#ended.abort(new ToolError(`${reason} Use grep or repo_map.`));
    this.rpc.dispose();
    await endGroup(this.#child);
  }

  #folders(): { uri: string; name: string }[] {
    return [{ uri: uriOf(this.#root), name: basename(this.#root) }];
  }
}

/** vscode-jsonrpc reports the failures of its transport with codes from this range. */
const isRefusal = (error: unknown): boolean =>
  error instanceof ResponseError && !(error.code >= -32099 && error.code <= -32096);

function sectionOf(settings: unknown, section: string | undefined): unknown {
  const keys = section ? section.split('.') : [];
  return keys.reduce((value, key) => (value as Record<string, unknown> | undefined)?.[key], settings) ?? null;
}
