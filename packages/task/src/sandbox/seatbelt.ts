import { mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { type DiskView, makeWay } from '@tongs/foundation/disk';
import { isInside, realPath } from '@tongs/foundation/paths';
import { outputOf } from '../executors/index.ts';
import { holdScratch } from './keeper.ts';
import { type Backend, joinPolicies } from './policy.ts';
import { seatbeltArguments } from './seatbelt-profile.ts';

const SANDBOX_EXEC = '/usr/bin/sandbox-exec';
/** Apple's tools ignore TMPDIR and HOME. With this suffix, they use a folder of their own below the user's. */
const SUFFIX = 'tongs';

/** macOS has no mounts for this, so the sandbox's home lies elsewhere, and holds links to what is shown of the user's. */
export async function openSeatbelt(view: DiskView): Promise<Backend> {
  const { env, userHome } = view.machine;
  const { tmp, ownHome } = view;
  const home = ownHome.path;
  const apples = await Promise.all(
    ['DARWIN_USER_TEMP_DIR', 'DARWIN_USER_CACHE_DIR'].map((name) => folderOf(name, env)),
  );
  const own = [tmp, home, ...apples];

  function link(path: string, source: string): void {
    const place = join(home, relative(userHome, path));
    makeWay(home, dirname(place), true);
    rmSync(place, { recursive: true, force: true });
    symlinkSync(source, place);
  }

  return {
    keeper: await holdScratch(view),
    programs: [SANDBOX_EXEC],
    enclosure: { folder: view.scratch, env },
    home,
    tmp,
    confine(launch, { policy, binds = [], ports = [], offline }) {
      const shown = [...policy.readable, ...policy.writable].map((path) => ({ path, source: path }));
      const links = [...shown, ...binds].filter(({ path }) => path !== userHome && isInside(path, userHome));
      for (const { path, source } of links) {
        if (!links.some((other) => other.path !== path && isInside(path, other.path))) link(path, source);
      }
      const all = joinPolicies(policy, { writable: own, readable: binds.map(({ source }) => source) });
      return {
        ...launch,
        argv: [SANDBOX_EXEC, ...seatbeltArguments(all, own, offline ? [] : ports), '--', ...launch.argv],
        env: {
          ...launch.env,
          DIRHELPER_USER_DIR_SUFFIX: SUFFIX,
          TMPPREFIX: join(tmp, 'zsh'),
          xcrun_db: join(tmp, 'xcrun_db'),
          // Java takes the home folder from the account.
          GRADLE_USER_HOME: join(home, '.gradle'),
          MAVEN_OPTS: `${launch.env.MAVEN_OPTS ?? ''} -Duser.home=${home}`.trim(),
        },
      };
    },
  };
}

async function folderOf(name: string, env: NodeJS.ProcessEnv): Promise<string> {
  const folder = join(realPath((await outputOf(['/usr/bin/getconf', name], env)).trim()), SUFFIX);
  mkdirSync(folder, { recursive: true });
  return folder;
}
