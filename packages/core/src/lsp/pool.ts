import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { type AgentScope, messageOf } from '@tongs/foundation';
import { fenced } from '@tongs/foundation/markdown';
import { isInside } from '@tongs/foundation/paths';
import type { Workspace } from '@tongs/foundation/settings';
import { programTrust, rememberProgramTrust } from '@tongs/foundation/trust';
import { Client } from './client.ts';
import type { Launch } from './connection.ts';
import type { FoundServer } from './servers.ts';

type Where = Pick<AgentScope, 'tree' | 'cwd'>;

export interface PoolPorts {
  workspace: Pick<Workspace, 'database' | 'tree' | 'trusted'>;
  env: NodeJS.ProcessEnv;
  /** The main agent, which asks the person and tells them of failures. */
  main: Pick<AgentScope, 'ask' | 'emit'>;
  lifetime: AbortSignal;
  /** Puts a server into the sandbox, where that is called for. */
  confine(launch: Launch, where: Where): Promise<Launch>;
}

export const notTrusted = ({ program }: FoundServer): string =>
  `The language server ${basename(program)} stays off, because it can run this project's code and the project is not trusted. To use it, pass --trust.`;

/** The running servers: one for each language and tree. None starts without the person's trust. */
export class ServerPool {
  readonly #ports: PoolPorts;
  readonly #trees = new Map<string, Map<string, Promise<Client | undefined>>>();
  readonly #running = new Map<Client, string>();
  readonly #consents = new Map<string, Promise<boolean>>();
  /** The servers that the person is being asked about. */
  readonly asking = new Set<string>();
  /** The servers that are off only because nobody answered. */
  readonly unanswered = new Set<FoundServer>();

  constructor(ports: PoolPorts) {
    this.#ports = ports;
  }

  /** Nothing without trust. */
  clientFor(server: FoundServer, where: Where): Promise<Client | undefined> {
    const root = where.cwd;
    const tree = this.#trees.get(root) ?? new Map<string, Promise<Client | undefined>>();
    const client = tree.get(server.name) ?? this.#start(server, where);
    this.#trees.set(root, tree.set(server.name, client));
    return client;
  }

  doubtDisk(): void {
    for (const client of this.#running.keys()) client.doubtDisk();
  }

  /** Ends the servers of one tree, or all. */
  async close(root?: string): Promise<void> {
    const ending = [...this.#running].filter(([, tree]) => tree === (root ?? tree));
    for (const [client, tree] of ending) {
      this.#running.delete(client);
      this.#trees.delete(tree);
    }
    await Promise.all(ending.map(([client]) => client.close()));
  }

  async #start(server: FoundServer, where: Where): Promise<Client | undefined> {
    const { env, main, lifetime, confine } = this.#ports;
    const consent = this.#consents.get(server.name) ?? this.#consent(server);
    this.#consents.set(server.name, consent);
    if (!(await consent) || lifetime.aborted) return undefined;
    const warn = (text: string): void => main.emit({ type: 'notice', level: 'warning', text });
    const plain = { argv: [server.program, ...server.args], env: { ...env, ...server.env } };
    const launch = await confine(plain, where).catch((error) => {
      const text = `The ${server.name} language server did not start. ${messageOf(error)}`;
      warn(text);
      throw new Error(text);
    });
    if (lifetime.aborted) return undefined;
    const client = new Client(server, where.cwd, launch, warn);
    this.#running.set(client, where.cwd);
    return client;
  }

  async #consent(server: FoundServer): Promise<boolean> {
    const { workspace, main, lifetime } = this.#ports;
    const { name, program: path, args } = server;
    // A program that the project itself holds is asked about again when it changes.
    const changedAt = isInside(path, workspace.tree.root) ? statSync(path, { throwIfNoEntry: false })?.ctimeMs : 0;
    const program = { path, stamp: JSON.stringify([args, changedAt]) };
    const known = programTrust(workspace, program);
    if (known !== undefined) return known;

    this.asking.add(name);
    const answer = await main.ask(
      {
        kind: 'choice',
        title: `Start the ${name} language server in this project?`,
        body: `It finds the errors that an edit brings in. It runs with your rights, and can run the project's plugins and build scripts.\n\n${fenced([path, ...args].join(' '))}`,
        choices: [
          { value: 'distrust', label: 'No, not in this project' },
          { value: 'trust', label: 'Yes, I trust this project' },
        ],
      },
      lifetime,
    );
    this.asking.delete(name);
    if (answer === undefined) this.unanswered.add(server);
    else rememberProgramTrust(workspace, program, answer === 'trust');
    return answer === 'trust';
  }
}
