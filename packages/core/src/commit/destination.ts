// Where a pull request comes from and goes to, as far as the local repository tells.
import { ToolError } from '@tongs/foundation';
import type { Repository } from './repository.ts';

export interface Destination {
  /** The remote to push to. */
  remote: string;
  /** The branch to merge into, and the commit at which this work left it. */
  base: string;
  since: string;
  /** Absent where the work needs a new one: on the base or the main branch, or on none. */
  branch?: string;
  /** The commits since the base, as `hash subject`. */
  commits: string[];
}

export async function destinationOf(
  repository: Repository,
  wantedBase: string | undefined,
  signal: AbortSignal,
): Promise<Destination> {
  const ask = (...args: string[]) => repository.ask(args, signal);
  const current = (await ask('symbolic-ref', '--quiet', 'HEAD'))?.replace('refs/heads/', '');
  const remotes = (await ask('remote'))?.split('\n') ?? [];
  const keys = [`branch.${current}.pushRemote`, 'remote.pushDefault'];
  const configured = await Promise.all(keys.map((key) => ask('config', key)));
  const remote = [...configured, 'origin', ...remotes].find((name) => name && remotes.includes(name));
  if (!remote) throw new ToolError('This repository has no remote to push to. Add one with `git remote add`.');

  // In a fork, `gh` too opens the request at `upstream`.
  const target = ['upstream', 'origin'].find((name) => remotes.includes(name)) ?? remote;
  const prefix = `refs/remotes/${target}/`;
  const known = (await ask('for-each-ref', '--format=%(refname)', prefix))?.split('\n') ?? [];
  const named = (await ask('symbolic-ref', '--quiet', `${prefix}HEAD`))?.slice(prefix.length);
  const main = [named, 'main', 'master', 'trunk'].find((name) => known.includes(prefix + name));
  const base = wantedBase ?? main;
  const since = known.includes(prefix + base) && (await ask('merge-base', prefix + base, 'HEAD'));
  if (!base || !since) {
    throw new ToolError(
      `No branch ${base ?? 'main'} of ${target} is known that shares history with this one. Run \`git fetch ${target}\`, or type /pr --base BRANCH.`,
    );
  }
  const commits = (await ask('log', '--no-show-signature', '--format=%h %s', `${since}..HEAD`))?.split('\n') ?? [];
  return { remote, base, since, branch: current === base || current === main ? undefined : current, commits };
}

/** Refuses a name that is taken here or at the remote, where a push would add to somebody's branch. */
export async function requireFreeBranch(
  repository: Repository,
  name: string | undefined,
  remote: string,
  signal: AbortSignal,
): Promise<string> {
  const isValid = !!name && (await repository.ask(['check-ref-format', '--branch', name], signal)) === name;
  if (!isValid) throw new ToolError('This work needs a new branch. Give a valid name as `branch`.');
  if (await repository.ask(['for-each-ref', `refs/heads/${name}`, `refs/remotes/${remote}/${name}`], signal))
    throw new ToolError(`The branch ${name} exists already. Give another name.`);
  return name;
}
