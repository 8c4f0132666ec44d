import { dirname } from 'node:path';
import { foldersDownTo, isInside } from '@tongs/foundation/paths';
import type { Policy } from './policy.ts';

const SERVICES = [
  ...['system.opendirectoryd.libinfo', 'system.opendirectoryd.membership', 'system.logger', 'logd', 'FSEvents'],
  ...['system.notification_center', 'bsd.dirhelper'],
];

// Programs resolve the links and folders above what they open, so metadata is readable everywhere.
const BASE = `(version 1)
(deny default)
(allow process-exec process-fork sysctl-read ipc-posix-sem ipc-posix-shm pseudo-tty)
(allow file-read-metadata file-map-executable)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup ${SERVICES.map((name) => `(global-name "com.apple.${name}")`).join(' ')})
(allow system-socket (socket-domain AF_UNIX))
(allow file-read-data (literal "/") (literal "/dev") (literal "/dev/fd") (regex #"^/dev/(u?random|autofs_nowait)$"))
(allow file-read-data file-write-data file-ioctl (regex #"^/dev/(null|zero|tty|ptmx|ttys[0-9]+|fd/[0-9]+|dtracehelper)$"))`;

// A rule that names an operation beats any with a wildcard, whatever their order. So all rules name the same ones.
const READ = 'file-read-data file-read-xattr';
const WRITE = 'file-write* file-write-data file-write-create file-write-unlink file-link';

const RULES: Record<keyof Policy, string> = {
  readable: `allow ${READ}`,
  writable: `allow ${READ} ${WRITE}`,
  protected: `deny ${WRITE}`,
  hidden: `deny ${READ} ${WRITE}`,
};

/** The arguments of `sandbox-exec`. Paths are parameters, never profile text. */
export function seatbeltArguments(policy: Policy, sockets: string[], ports: number[]): string[] {
  const paths: string[] = [];
  const parameter = (path: string): string => `(param "P${paths.push(path) - 1}")`;
  // The last matching rule wins, so deeper paths come later.
  const files = (Object.keys(RULES) as (keyof Policy)[])
    .flatMap((kind) => policy[kind].map((path) => ({ path, kind })))
    .sort((a, b) => a.path.length - b.path.length)
    .map(({ path, kind }) => `(${RULES[kind]} (subpath ${parameter(path)}))`);
  // Rules hold for paths, so moving a folder would take what it holds out from under them.
  const fixed = [...policy.hidden, ...policy.protected].flatMap((path) =>
    policy.writable.filter((top) => isInside(path, top)).flatMap((top) => [top, ...foldersDownTo(top, dirname(path))]),
  );
  const profile = [
    BASE,
    ...files,
    ...[...new Set(fixed)].map((folder) => `(deny file-write-unlink (literal ${parameter(folder)}))`),
    ...sockets
      .map(parameter)
      .flatMap((folder) => [
        `(allow network-bind network-inbound (local unix-socket (subpath ${folder})))`,
        `(allow network-outbound (remote unix-socket (subpath ${folder})))`,
      ]),
    ...ports.map((port) => `(allow network-outbound (remote ip "localhost:${port}"))`),
  ];
  return ['-p', profile.join('\n'), ...paths.map((path, index) => `-DP${index}=${path}`)];
}
