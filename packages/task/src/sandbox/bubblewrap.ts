import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { type DiskView, makeWay } from '@tongs/foundation/disk';
import { foldersDownTo, isInside, isRaw, onDisk, realPath } from '@tongs/foundation/paths';
import { findProgram } from '@tongs/foundation/processes';
import { HostSockets } from './host-sockets.ts';
import { holdScratch } from './keeper.ts';
import { type Mount, mountArguments, mountsOf } from './mounts.ts';
import { type Backend, type Confining, showsHome } from './policy.ts';

const ISOLATION = ['--unshare-user', '--unshare-pid', '--unshare-ipc', '--cap-drop', 'ALL'];

const OPEN_LOW_PORTS = 'echo 0 2>/dev/null >/proc/sys/net/ipv4/ip_unprivileged_port_start';

/** Lays each of the sandbox's caches over the user's. Where the kernel refuses, that cache starts empty. */
const OVERLAY_CACHES = `while [ $# -gt 0 ]; do
  mount -nc -t overlay -o userxattr,index=off,lowerdir=/proc/self/fd/3,upperdir=/proc/self/fd/4,workdir=/proc/self/fd/5 \
    overlay "$2" 2>/dev/null 3<"$1" 4<"$2" 5<"$3"
  shift 3
done`;

/**
 * Each command gets pids of its own and an empty root, into which its view is mounted. The conversation's commands
 * share a network namespace that has only a loopback, and one mount of each cache, so that file locks hold.
 */
export async function openBubblewrap(view: DiskView): Promise<Backend> {
  const { env } = view.machine;
  const [bwrap, nsenter] = [findProgram('bwrap', env), findProgram('nsenter', env)];
  if (!bwrap || !nsenter) throw new Error('it needs the packages bubblewrap and util-linux');
  const wrapper = [bwrap, '--unshare-user', '--unshare-net', '--cap-add', 'ALL', '--dev-bind', '/', '/'];
  const keeper = await holdScratch(view, {
    wrapper,
    script: `${OPEN_LOW_PORTS}\n${OVERLAY_CACHES}`,
    args: overlays(view),
  });
  const enter = [nsenter, '--target', keeper.greeting, '--user', '--net', '--preserve-credentials'];
  const sockets = new HostSockets();
  const home = view.machine.userHome === '/' ? '/home/tongs' : view.machine.userHome;

  return {
    keeper,
    programs: [bwrap, nsenter],
    enclosure: { folder: view.scratch, env, enter, pid: Number(keeper.greeting) },
    home,
    tmp: '/tmp',
    confine(launch, confining) {
      const mounts = mountArguments(mountsFor(view, home, confining, sockets.list()));
      const settings = [
        ...ISOLATION,
        ...(confining.offline ? ['--unshare-net'] : []),
        ...mounts,
        '--chdir',
        confining.cwd,
      ];
      return {
        ...launch,
        argv: [...enter, '--mount', ...spelt(bwrap, settings, view.scratch), '--', ...launch.argv],
        // The first process of the pid namespace is bubblewrap's.
        helpers: 1,
        sealed: true,
      };
    },
  };
}

/** No argument can spell a name that is not UTF-8, but a file of arguments can. */
function spelt(bwrap: string, settings: string[], scratch: string): string[] {
  if (!settings.some(isRaw)) return [bwrap, ...settings];
  const bytes = onDisk(`${settings.join('\0')}\0`);
  const file = join(scratch, `arguments-${createHash('sha1').update(bytes).digest('hex')}`);
  if (!existsSync(file)) writeFileSync(file, bytes);
  return ['/bin/sh', '-c', 'exec "$@" 9<"$0"', file, bwrap, '--args', '9'];
}

function overlays({ installed, ownHome }: DiskView): string[] {
  return installed.caches.flatMap(({ name, source }) => {
    const [upper, work] = [join(ownHome.path, name), join(ownHome.work, name)];
    makeWay(ownHome.path, upper, true);
    mkdirSync(work, { recursive: true });
    return [source, upper, work];
  });
}

function mountsFor(view: DiskView, home: string, { policy, binds = [] }: Confining, sockets: string[]): Mount[] {
  const own: Mount[] = [{ kind: 'own', path: '/tmp', source: view.tmp }];
  if (!showsHome(policy, home)) own.push({ kind: 'own', path: home, source: view.ownHome.path });
  const ownAround = (path: string) => own.findLast((mount) => isInside(path, mount.path))?.path;
  const shown = [...policy.readable, ...policy.writable];
  const isShown = (path: string): boolean => shown.some((folder) => isInside(path, folder));

  // What is written beside the project must fail, and not vanish with the sandbox's own folder.
  const besideProject = policy.writable.flatMap((folder): Mount[] => {
    const [top] = foldersDownTo(ownAround(folder) ?? folder, folder);
    return top && !isShown(top) && !top.includes('/.') ? [{ kind: 'empty', path: top }] : [];
  });
  for (const path of [...shown, home])
    for (const top of foldersDownTo('/tmp', path).slice(0, 1)) view.borrowed.add(top);

  const { HOME = home } = view.machine.env;
  const aliases = [...view.installed.aliases, ...(realPath(HOME) === home ? [{ path: HOME, source: home }] : [])]
    .map(({ path, source }) => ({ path: isInside(path, `${HOME}/`) ? home + path.slice(HOME.length) : path, source }))
    .filter(({ path, source }) => path.replace(/\/$/, '') !== source && !isShown(path));
  const mounts: Mount[] = [
    { kind: 'dev', path: '/dev' },
    { kind: 'proc', path: '/proc' },
    { kind: 'empty', path: '/run' },
    ...besideProject,
    ...own,
    ...aliases.map((alias): Mount => ({ kind: ownAround(alias.path) ? 'read' : 'link', ...alias })),
    ...mountsOf('read', policy.readable),
    ...mountsOf('write', policy.writable),
    ...mountsOf('read', policy.protected),
    ...binds.map(({ path, source, writable }): Mount => ({ kind: writable ? 'write' : 'read', path, source })),
    ...[...policy.hidden, ...sockets].map((path): Mount => ({ kind: 'hide', path })),
  ];
  const otherNames: Mount[] = [
    { kind: 'link', path: '/var/tmp', source: '/tmp' },
    { kind: 'link', path: accountHome() ?? home, source: home },
  ];
  const isFree = ({ path }: Mount): boolean =>
    !mounts.some((mount) => isInside(mount.path, path) || isInside(path, mount.path));
  return [...mounts, ...otherNames.filter(isFree)];
}

/** Java goes by this, whatever `HOME` says. A container's user may have no account. */
function accountHome(): string | undefined {
  try {
    return userInfo().homedir || undefined;
  } catch {
    return undefined;
  }
}
