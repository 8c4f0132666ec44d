import { temporaryEnv } from './caches.ts';
import type { Backend, Policy } from './policy.ts';
import { openScratch } from './scratch.ts';

const SERVICES = ['system.opendirectoryd.libinfo', 'system.logger', 'system.notification_center', 'bsd.dirhelper'];

const BASE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty file-read*)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup ${SERVICES.map((name) => `(global-name "com.apple.${name}")`).join(' ')})
(allow file-write-data file-ioctl (regex #"^/dev/(null|zero|tty|ptmx|ttys[0-9]+|fd/[0-9]+|dtracehelper)$"))`;

const RULES: Record<keyof Policy, string> = {
  readable: 'allow file-read*',
  disposable: 'allow file-read*',
  writable: 'allow file-read* file-write*',
  protected: 'deny file-write*',
  hidden: 'deny file-read-data file-write*',
};

/** macOS has no private loopback, so it gets no network at all. Paths are parameters, never profile text. */
export async function openSeatbelt(env: NodeJS.ProcessEnv): Promise<Backend> {
  const { folder, tmp, keeper } = await openScratch(env);
  return {
    enclosure: { folder, env },
    get usable() {
      return keeper.alive;
    },
    async confine(launch, _spec, policy) {
      const all = { ...policy, writable: [...policy.writable, tmp] };
      // The last matching rule wins, so deeper paths come later.
      const rules = (Object.keys(RULES) as (keyof Policy)[])
        .flatMap((kind) => all[kind].map((path) => ({ path, action: RULES[kind] })))
        .sort((a, b) => a.path.length - b.path.length);
      const profile = [BASE, ...rules.map(({ action }, i) => `(${action} (subpath (param "P${i}")))`)].join('\n');
      const parameters = rules.map(({ path }, i) => `-DP${i}=${path}`);
      return {
        ...launch,
        argv: ['/usr/bin/sandbox-exec', '-p', profile, ...parameters, '--', ...launch.argv],
        env: { ...launch.env, ...temporaryEnv(tmp) },
      };
    },
    close: () => keeper.close(),
  };
}
