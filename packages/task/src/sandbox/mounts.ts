import { isFolder, isInside } from '@tongs/foundation/paths';

export interface Mount {
  path: string;
  args: string[];
  /** What the host has at this path cannot be seen through it. */
  covers?: boolean;
}

export const readOnly = (path: string, source = path): Mount => ({ path, args: ['--ro-bind', source, path] });

export const writable = (path: string, source = path): Mount => ({ path, args: ['--bind', source, path] });

/** Writes succeed and are thrown away when the command ends. */
export const overlaid = (path: string): Mount => ({ path, args: ['--overlay-src', path, '--tmp-overlay', path] });

/** Mounts forbid devices, so `/dev/null` in a file's place can be neither read nor written. */
export const hidden = (path: string): Mount => ({
  path,
  args: isFolder(path) ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path],
  covers: true,
});

/** Puts parents before children, and leaves out what would hide a path that is out of sight already. */
export function mountArguments(mounts: Mount[]): string[] {
  const placed: Mount[] = [];
  for (const mount of mounts.toSorted((a, b) => a.path.length - b.path.length)) {
    const parent = placed.findLast(({ path }) => isInside(mount.path, path));
    if (!(mount.covers && parent?.covers)) placed.push(mount);
  }
  // A hidden folder is sealed last, since the mounts below it need their mount points.
  const sealed = placed.filter(
    (mount) => mount.args[0] === '--tmpfs' && placed.findLast(({ path }) => path === mount.path) === mount,
  );
  return [...placed.flatMap(({ args }) => args), ...sealed.flatMap(({ path }) => ['--remount-ro', path])];
}
