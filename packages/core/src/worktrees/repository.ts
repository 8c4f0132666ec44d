// The git side of a worktree: a branch of the user's repository, or a repository of its own.
import { appendFileSync, copyFileSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tree } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { isFolder, isInside, isSecretFile, mayHoldLogin, repositoryAround } from '@tongs/foundation/paths';
import { git, recordsOf, tryGit } from '@tongs/foundation/processes';

export interface Call {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

const ADD_ATTEMPTS = 3;
const BUILD_OUTPUT = /(^|\/)(dist|build|coverage)\/|\.(tsbuildinfo|eslintcache|coverage|o|pyc|class)$/;

const repositoryAt = (root: string) => [repositoryAround(root)].find((found) => found?.top === root);

async function answerOf(args: string[], cwd: string, call: Call): Promise<string | undefined> {
  const { code, stdout } = await tryGit(args, { ...call, cwd });
  return code === 0 ? stdout.toString().trim() : undefined;
}

/** Nothing where there is no repository, or no commit yet. */
export const headOf = async (root: string, call: Call): Promise<string | undefined> =>
  repositoryAt(root) && answerOf(['rev-parse', '-q', '--verify', 'HEAD'], root, call);

export const tipOf = (branch: string, root: string, call: Call): Promise<string | undefined> =>
  answerOf(['rev-parse', '-q', '--verify', `refs/heads/${branch}`], root, call);

/** The topmost ignored paths. */
export async function ignoredIn(root: string, call: Call): Promise<Set<string>> {
  if (!repositoryAt(root)) return new Set();
  const list = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const { stdout } = await tryGit(list, { ...call, cwd: root });
  return new Set(recordsOf(stdout).map((path) => path.replace(/\/$/, '')));
}

/** Two trees that were both built differ in these, and neither version is right for the merged sources. */
export async function areBuildOutput(paths: string[], root: string, call: Call): Promise<boolean> {
  return (
    paths.every((path) => BUILD_OUTPUT.test(path)) && (await ignoredAmong(paths, root, call)).size === paths.length
  );
}

export async function ignoredAmong(paths: string[], root: string, call: Call): Promise<Set<string>> {
  if (!paths.length) return new Set();
  const input = paths.map((path) => `./${path}\0`).join('');
  const { stdout } = await tryGit(['check-ignore', '-z', '--stdin'], { ...call, cwd: root, input });
  return new Set(recordsOf(stdout).map((path) => path.slice('./'.length)));
}

/** Makes the empty folder of `tree` a linked worktree, with its parent's index. */
export async function addBranch(tree: Tree, parent: Tree, branch: string, head: string, call: Call): Promise<void> {
  const inParent = { ...call, cwd: parent.root };
  await git(['branch', '--no-track', branch, head], inParent);
  // Git stumbles over a worktree that another process has half added.
  for (let attempt = 1; !repositoryAt(tree.root); attempt += 1) {
    const run = attempt < ADD_ATTEMPTS ? tryGit : git;
    await run(['worktree', 'add', '-q', '--no-checkout', tree.root, branch], inParent);
  }
  const [from = '', to = ''] = [parent, tree].map(({ root }) => repositoryAt(root)?.own);
  for (const name of readdirSync(from)) {
    if (/^(index|sharedindex\.\w+)$/.test(name)) copyFileSync(join(from, name), join(to, name));
  }
}

/** Spares every later `git status` from reading all files. */
export const refreshIndex = (root: string, call: Call): Promise<unknown> =>
  tryGit(['update-index', '-q', '--unmerged', '--refresh'], { ...call, cwd: root });

/** Gives the agent a `git diff` of its own work, and keeps git from finding a repository further up. */
export async function startRepository({ root }: Tree, parent: Tree, files: string[], outer: Call): Promise<void> {
  const call = { ...outer, cwd: root, env: { PATH: outer.env.PATH, GIT_CONFIG_NOSYSTEM: '1' } };
  const settings = ['user.name=tongs', 'user.email=tongs@localhost', 'gc.auto=0', 'maintenance.auto=false'];
  await git(['init', '-q', '--template='], call);
  mkdirSync(join(root, '.git/info'), { recursive: true });
  const shared = repositoryAt(parent.root)?.shared;
  if (shared && isInside(shared, parent.project) && !/objectformat/i.test(readTextFile(`${shared}/config`) ?? '')) {
    // Most contents are there already, and need not be written again.
    writeFileSync(join(root, '.git/objects/info/alternates'), `${shared}/objects\n`);
    writeFileSync(join(root, '.git/info/exclude'), readTextFile(`${shared}/info/exclude`) ?? '');
  } else settings.push('core.bigFileThreshold=1', 'pack.compression=1');
  const configured = settings.flatMap((setting) => ['-c', setting]);
  // Secret files stay out of `git show`'s reach, and so does a login that git has not seen.
  const unseen = await unknownToGit(
    files.filter((path) => mayHoldLogin(join(root, path))),
    call,
  );
  appendFileSync(join(root, '.git/info/exclude'), unseen.map((path) => `\n/${path}`).join(''));
  const input = files.flatMap((path) => (isSecretFile(path) || unseen.includes(path) ? [] : `${path}\0`)).join('');
  await git([...configured, 'update-index', '--add', '-z', '--stdin'], { ...call, input });
  await git([...configured, 'commit', '-q', '--allow-empty', '-m', 'Start'], call);
}

async function unknownToGit(paths: string[], call: Call & { cwd: string }): Promise<string[]> {
  if (!paths.length) return [];
  const ids = await tryGit(['hash-object', '--', ...paths], call);
  const found = await git(['cat-file', '--batch-check'], { ...call, input: ids.stdout.toString() });
  const answers = found.toString().split('\n');
  return paths.filter((_, index) => !answers[index]?.includes(' blob '));
}

/** How many commits would be lost with the branch and its worktree, whose HEAD may have left it. */
export async function commitsOnlyOn(branch: string, { root, project }: Tree, call: Call): Promise<number> {
  const own = ['--ignore-missing', `refs/heads/${branch}`, ...[(await headOf(root, call)) ?? []].flat()];
  const others = ['--not', `--exclude=${branch}`, '--branches', '--remotes', '--tags', 'HEAD'];
  const count = isFolder(project) && (await answerOf(['rev-list', '--count', ...own, ...others], project, call));
  return Number(count ?? 0);
}

/** Commits on a detached HEAD go onto the branch, or if that has others, onto one beside it. */
export async function keepDetachedCommits(branch: string, { root }: Tree, call: Call): Promise<void> {
  const stray = ['rev-list', '-1', 'HEAD', '--not', '--branches', '--remotes', '--tags'];
  const head = repositoryAt(root) && (await answerOf(stray, root, call));
  if (!head) return;
  const follows = (await answerOf(['merge-base', '--is-ancestor', `refs/heads/${branch}`, head], root, call)) === '';
  await git(['branch', '-f', follows ? branch : `${branch}-${head.slice(0, 7)}`, head], { ...call, cwd: root });
}

/** Has git forget a worktree whose folder is gone, and with `branch` that too. */
export async function forgetWorktree({ root, project }: Tree, branch: string | undefined, call: Call): Promise<void> {
  if (!isFolder(project)) return;
  await answerOf(['worktree', 'remove', '--force', '--force', root], project, call);
  if (branch) await answerOf(['branch', '-D', branch], project, call);
}
