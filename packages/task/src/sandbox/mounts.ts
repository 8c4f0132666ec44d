import { makeWay } from '@tongs/foundation/disk';
import { isFolder, isInside } from '@tongs/foundation/paths';

export type Mount =
  /** Shows `source`. With `own`, that is a folder of the sandbox's, in which commands write. */
  | { kind: 'read' | 'write' | 'own'; path: string; source: string }
  | { kind: 'link'; path: string; source: string }
  /** `hide` is left out where nothing of the machine shows anyway. */
  | { kind: 'hide' | 'empty' | 'dev' | 'proc'; path: string };

export const mountsOf = (kind: 'read' | 'write', paths: string[]): Mount[] =>
  paths.map((path) => ({ kind, path, source: path }));

/** Puts parents before children. Of two at one path, the later wins. */
export function mountArguments(mounts: Mount[]): string[] {
  const placed: Mount[] = [];
  for (const mount of mounts.toSorted((a, b) => a.path.length - b.path.length)) {
    const parent = placed.findLast(({ path }) => isInside(mount.path, path));
    if (isNeedless(mount, parent)) continue;
    if (parent?.kind === 'own' && parent.path !== mount.path) {
      const point = parent.source + mount.path.slice(parent.path.length);
      makeWay(parent.source, point, !('source' in mount) || isFolder(mount.source));
    }
    placed.push(mount);
  }
  const args = placed.map(argumentsOf);
  // An empty folder is sealed last, since the mounts below it need their mount points.
  const sealed = placed.filter(
    (mount, index) => args[index]?.[0] === '--tmpfs' && placed.findLast(({ path }) => path === mount.path) === mount,
  );
  const root = placed[0]?.path === '/' ? [] : ['/'];
  return [...args.flat(), ...[...sealed.map(({ path }) => path), ...root].flatMap((path) => ['--remount-ro', path])];
}

function isNeedless(mount: Mount, parent: Mount | undefined): boolean {
  const showsMachine = parent?.kind === 'read' || parent?.kind === 'write';
  const asItIs = showsMachine && parent.source === parent.path;
  if (mount.kind === 'hide') return !showsMachine || (!asItIs && parent.path === mount.path);
  if (mount.kind === 'link') return asItIs;
  return mount.kind === 'read' && mount.source === mount.path && asItIs && parent.kind === 'read';
}

function argumentsOf(mount: Mount): string[] {
  const { path } = mount;
  switch (mount.kind) {
    case 'read':
      return ['--ro-bind', mount.source, path];
    case 'write':
    case 'own':
      return ['--bind', mount.source, path];
    case 'link':
      return ['--symlink', mount.source, path];
    case 'dev':
    case 'proc':
      return [`--${mount.kind}`, path];
    case 'empty':
      return ['--tmpfs', path];
    case 'hide':
      // Mounts forbid devices, so `/dev/null` in a file's place can be neither read nor written.
      return isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
  }
}
