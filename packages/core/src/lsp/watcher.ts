import { existsSync } from 'node:fs';
import type { AgentScope, FinishedCall, HookContext, RenderText } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { collapseSpace, truncated } from '@tongs/foundation/text';
import { withLf } from '../files/line-ends.ts';
import { nameFrom } from '../files/location.ts';
import type { Texts } from './client.ts';
import { readDocument } from './document.ts';
import { EditCheck } from './edit-check.ts';
import { notTrusted, type PoolPorts, ServerPool } from './pool.ts';
import type { FoundServer } from './servers.ts';

const MAX_ERRORS = 15;
const MAX_MESSAGE = 400;

export interface WatcherPorts extends PoolPorts {
  serverFor(path: string): FoundServer | undefined;
  mayRead(path: string, scope: AgentScope, approvedFolder?: string): boolean;
  text: RenderText;
}

/** Follows the agents' calls, and words the errors that their edits introduce. */
export class ErrorWatcher {
  readonly pool: ServerPool;
  readonly #ports: WatcherPorts;
  readonly #checks = new WeakMap<AgentScope, Map<FoundServer, EditCheck>>();

  constructor(ports: WatcherPorts) {
    this.#ports = ports;
    this.pool = new ServerPool(ports);
  }

  /** Starts the file's server, and has it learn the file's errors before an edit needs them. */
  onRead(path: string, scope: AgentScope): void {
    const server = this.#serverFor(path, scope);
    if (!server) return;
    this.pool
      .clientFor(server, scope)
      .then((client) => {
        client?.follow(path);
        return client?.errorsIn(client.snapshot(), client.ended);
      })
      .catch(() => {});
  }

  /** Files may have changed in a way that no edit accounts for. */
  onOtherChange(scope: AgentScope): void {
    this.pool.doubtDisk();
    for (const check of this.#checksOf(scope).values()) check.redo();
  }

  /** The report, if it is ready in time. */
  async onEdit({ result }: FinishedCall, { scope, signal }: HookContext): Promise<string | undefined> {
    const edited = new Map<FoundServer, Texts>();
    for (const [path, before] of result.originals ?? []) {
      const server = this.#serverFor(path, scope);
      const fits = readDocument(path) !== undefined;
      if (server && (fits || !existsSync(path)))
        edited.set(server, (edited.get(server) ?? new Map()).set(path, withLf(before ?? '')));
      // Only a change to an open document needs no look at the disk.
      if (!server || !fits || before === undefined) this.pool.doubtDisk();
    }
    if (!edited.size) this.onOtherChange(scope);

    const checks = this.#checksOf(scope);
    await Promise.all(
      [...edited].map(async ([server, originals]) => {
        const check = checks.get(server) ?? new EditCheck(() => this.pool.clientFor(server, scope));
        checks.set(server, check);
        check.add(originals);
        if (!scope.attended || !this.pool.asking.has(server.name)) await check.waitForResult(signal);
        if (this.pool.unanswered.delete(server))
          scope.emit({ type: 'notice', level: 'info', text: notTrusted(server) });
      }),
    );
    return this.takeReport(scope);
  }

  async onFinish({ scope, signal }: HookContext): Promise<string | undefined> {
    const checks = [...this.#checksOf(scope)].filter(([{ name }]) => !this.pool.asking.has(name));
    await Promise.all(checks.map(([, check]) => check.waitAtFinish(signal)));
    return this.takeReport(scope);
  }

  takeReport(scope: AgentScope): string | undefined {
    const errors = [...this.#checksOf(scope).values()]
      .flatMap((check) => check.take())
      .filter(({ path }) => this.#ports.mayRead(path, scope));
    if (!errors.length) return undefined;
    const lines = errors.slice(0, MAX_ERRORS).map(({ path, range: { start }, message }) => {
      const said = truncated(collapseSpace(message), MAX_MESSAGE);
      return `${nameFrom(scope, path)}:${start.line + 1}:${start.character + 1} ${said}`;
    });
    return this.#ports.text('reminders/new-errors', { errors: lines.join('\n'), more: errors.length - lines.length });
  }

  /** Trust covers the agent's tree alone. */
  #serverFor(path: string, scope: AgentScope): FoundServer | undefined {
    return isInside(path, scope.cwd) && this.#ports.mayRead(path, scope) ? this.#ports.serverFor(path) : undefined;
  }

  #checksOf(scope: AgentScope): Map<FoundServer, EditCheck> {
    const checks = this.#checks.get(scope) ?? new Map<FoundServer, EditCheck>();
    this.#checks.set(scope, checks);
    return checks;
  }
}
