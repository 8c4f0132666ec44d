import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { isInside, readableEntries, realPath, statOf } from '../paths/index.ts';

const LINUX = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/libx32', '/etc', '/sys', '/nix/store'],
  ...['/gnu/store', '/snap', '/run/current-system', '/run/opengl-driver', '/var/cache/fontconfig'],
  // The rest of /var holds the data of the machine's services.
  ...['dpkg', 'rpm', 'alternatives', 'ca-certificates', 'gems', 'ghc', 'texmf'].map((name) => `/var/lib/${name}`),
];

const MACOS = [
  ...['/usr', '/bin', '/sbin', '/opt/homebrew', '/nix/store', '/Applications', '/Library', '/private/etc'],
  // Not all of /System, whose Volumes folder is another way to every user's files.
  ...['Library', 'Cryptexes', 'iOSSupport', 'Volumes/Preboot'].map((name) => `/System/${name}`),
  ...['select', 'db/dyld', 'db/timezone', 'db/xcode_select_link'].map((name) => `/private/var/${name}`),
];

/** People keep projects there too, beside installed programs. */
export const programsIn = (folder: string): string[] =>
  readableEntries(folder)
    .map(({ name }) => join(folder, name))
    .filter((path) => isInside(realPath(path), realPath(folder)))
    .filter((path) => !['.git', '.env'].some((sign) => existsSync(join(path, sign))));

export const systemFolders = (): string[] => [
  ...(process.platform === 'darwin' ? MACOS : LINUX),
  ...programsIn('/opt'),
];

/** What the kernel says of the machine. It is the same in the sandbox. */
export const isMachineFact = (path: string): boolean =>
  /^\/proc\/(?:cpuinfo|meminfo|loadavg|uptime|version)$/.test(path);

const READ_BY_ALL = 0o004;

/** What only root may read of the machine's settings, such as password hashes and host keys. */
export function systemSecrets(folder = '/etc', depth = 3): string[] {
  if (process.getuid?.() !== 0 || depth === 0) return [];
  return readableEntries(folder).flatMap((entry) => {
    if (entry.isSymbolicLink()) return [];
    const path = join(folder, entry.name);
    const stats = statOf(path);
    if (!stats || stats.mode & READ_BY_ALL) return entry.isDirectory() ? systemSecrets(path, depth - 1) : [];
    return stats.size ? path : [];
  });
}
