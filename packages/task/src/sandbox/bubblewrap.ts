import { existsSync, lstatSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { CommandSpec } from '@tongs/foundation';
import { findProgram } from '@tongs/foundation/processes';
import { type Launch, outputOf } from '../executors/index.ts';
import { type Cache, existingCaches, temporaryEnv } from './caches.ts';
import { HostSockets } from './host-sockets.ts';
import { hidden, type Mount, mountArguments, overlaid, readOnly, writable } from './mounts.ts';
import type { Bind, Enclosure } from './part.ts';
import type { Backend, Policy } from './policy.ts';
import { openScratch, type Scratch } from './scratch.ts';

const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'];
const SYSTEM = ['--ro-bind', '/', '/', '--dev', '/dev', '--proc', '/proc'];

/** Each command gets mounts and pids of its own, inside one network namespace that has only a loopback. */
export class Bubblewrap implements Backend {
  readonly enclosure: Enclosure;
  readonly #prefix: string[];
  readonly #scratch: Scratch;
  readonly #sockets = new HostSockets();
  readonly #sharedInTmp = new Set<string>();
  readonly #overlayTrials = new Map<string, Promise<string[]>>();
  #caches: Cache[] = [];

  static async open(env: NodeJS.ProcessEnv, userHome?: string): Promise<Bubblewrap> {
    const [bwrap, nsenter] = [findProgram('bwrap', env), findProgram('nsenter', env)];
    if (!bwrap || !nsenter) throw new Error('it needs the packages bubblewrap and util-linux');
    const scratch = await openScratch(env, [bwrap, '--unshare-user', '--unshare-net', '--bind', '/', '/']);
    const enter = [nsenter, '--target', scratch.keeper.greeting, '--user', '--net', '--preserve-credentials'];
    const backend = new Bubblewrap(enter, bwrap, scratch, env);
    if (userHome) backend.#caches = existingCaches(env, userHome);
    return backend;
  }

  private constructor(enter: string[], bwrap: string, scratch: Scratch, env: NodeJS.ProcessEnv) {
    this.#prefix = [...enter, bwrap, ...ISOLATION, ...SYSTEM];
    this.#scratch = scratch;
    this.enclosure = { folder: scratch.folder, env, enter };
  }

  get usable(): boolean {
    return this.#scratch.keeper.alive;
  }

  async confine(launch: Launch, spec: CommandSpec, policy: Policy, binds: Bind[] = []): Promise<Launch> {
    const programs = (launch.env.PATH ?? '').split(delimiter);
    const needed = [...policy.readable, ...policy.writable, ...programs, launch.env.HOME ?? ''];
    const overlays = [
      ...(await this.#overlayable(this.#caches.map(({ path }) => path).filter(existsSync), launch.env)),
      ...(await this.#overlayable(policy.disposable, launch.env)),
    ];
    const caches = this.#caches.filter(({ path }) => overlays.includes(path));
    const mounts: Mount[] = [
      { path: '/tmp', args: ['--bind', this.#scratch.tmp, '/tmp'], covers: true },
      ...(existsSync('/run') ? [hidden('/run')] : []),
      ...programs.filter((path) => path.startsWith('/run/') && existsSync(path)).map((path) => readOnly(path)),
      ...this.#hostEntriesInTmp([...needed, spec.command]).map((path) => readOnly(path)),
      ...policy.readable.map((path) => readOnly(path)),
      ...overlays.map(overlaid),
      ...policy.writable.map((path) => writable(path)),
      ...policy.protected.map((path) => readOnly(path)),
      ...binds.map((bind) => (bind.writable ? writable : readOnly)(bind.path, bind.source)),
      ...[...policy.hidden, ...this.#sockets.list()].map(hidden),
    ];
    return {
      ...launch,
      argv: [...this.#prefix, ...mountArguments(mounts), '--chdir', spec.cwd, '--', ...launch.argv],
      env: { ...launch.env, ...temporaryEnv('/tmp', caches) },
      // The first process of the pid namespace is bubblewrap's.
      helpers: 1,
      sealed: true,
    };
  }

  close(): Promise<void> {
    return this.#scratch.keeper.close();
  }

  /** `/tmp` is private, but what the project or the command needs of the host's shows through, read-only. */
  #hostEntriesInTmp(texts: string[]): string[] {
    for (const [, whole, word] of texts.flatMap((text) => [
      ...text.matchAll(/^\/tmp\/(?=([^/]+))|(?<![\w./])\/tmp\/([\w.@+-]+)/g),
    ])) {
      const name = (whole ?? word ?? '').slice(0, 255);
      const onHost = lstatSync(`/tmp/${name}`, { throwIfNoEntry: false });
      const own = lstatSync(join(this.#scratch.tmp, name), { throwIfNoEntry: false });
      if (!own && (onHost?.isDirectory() || onHost?.isFile())) this.#sharedInTmp.add(`/tmp/${name}`);
    }
    return [...this.#sharedInTmp].filter((path) => existsSync(path));
  }

  /** Overlays need bubblewrap 0.11, and not every file system takes them. */
  async #overlayable(paths: string[], env: NodeJS.ProcessEnv): Promise<string[]> {
    if (!paths.length) return [];
    const args = paths.flatMap((path) => overlaid(path).args);
    const key = paths.join('\0');
    const trial =
      this.#overlayTrials.get(key) ??
      outputOf([...this.#prefix, ...args, '/bin/sh', '-c', ':'], env).then(
        () => paths,
        () => [],
      );
    this.#overlayTrials.set(key, trial);
    return trial;
  }
}
