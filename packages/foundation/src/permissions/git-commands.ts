// What the table cannot tell of a git command, because it depends on the repository's settings and hooks.
import { join, resolve } from 'node:path';
import type { SimpleCommand } from '../commands/index.ts';
import { readTextFile } from '../files/index.ts';
import {
  expandHome,
  isFolder,
  isInside,
  isSecretFile,
  readableEntries,
  repositoryAround,
  statOf,
} from '../paths/index.ts';
import { type GitSetting, gitSettings } from '../processes/index.ts';
import type { CommandContext } from './command-paths.ts';

const COMMITS = /^(?:commit|merge|rebase|cherry-pick|revert|am|pull)$/;
const FETCHES = /^(?:fetch|pull|ls-remote|clone)$/;
const LEAVES_GIT_ALONE = /^(?:apply|archive|format-patch|clone|init|ls-remote|clean)$/;
const RUNS_ITS_WORDS =
  /^(?:bisect run|submodule foreach|filter-|rebase.* -[a-z]*x|clone.* (?:-[cu]|--(?:config|template)))| --(?:ex|upload-|receive-|strategy\b)/;
const NAMES_A_PROGRAM = /^(?:filter\.(?!lfs\.).*|merge\..*\.driver|hook\..*)$/;
/** The hook that `git lfs install` writes: a check that LFS is there, and the call. */
const LFS_HOOK = /^#!\/bin\/sh\ncommand -v git-lfs [^\n]*\ngit lfs [\w-]+ "\$@"\s*$/;
const PUSH_HOOKS = /^(?:pre-push|reference-transaction)$/;

interface GitJudgement extends Pick<SimpleCommand, 'needsHost' | 'standsAlone'> {
  /** Why it needs the host, as a predicate. */
  whyHost?: string;
  /** It gets round the attributes by which the sandbox keeps hidden files out of diffs. */
  digs?: boolean;
}

export async function judgeGit(command: SimpleCommand, { zones, env, rules }: CommandContext): Promise<GitJudgement> {
  const words = command.args.slice(1).map(({ value }) => value);
  const [verb = ''] = words;
  const line = words.join(' ');
  if (command.risk === 'safe' || /^(?:grep|diff-|cat-file)/.test(verb)) return { digs: digs(line) };

  const { tree, userHome } = zones.folders;
  const cwd = command.cwd && isFolder(command.cwd) ? command.cwd : tree.root;
  const repository = repositoryAround(cwd);
  // A repository that the line makes, or that lies in the sandbox's `/tmp`, keeps its settings.
  const isScratch =
    !command.cwd && /^(?:config|remote)$/.test(verb) && !/ (?:--global|--system|--file|-f)\b/.test(line);
  // Only Linux can give a command a git folder of its own.
  const needsHost = (command.needsHost && !isScratch) || (process.platform !== 'linux' && !LEAVES_GIT_ALONE.test(verb));
  const mayBeReleased = command.standsAlone && (needsHost || rules.some(({ effect }) => effect === 'allow'));
  if (!mayBeReleased && !COMMITS.test(verb) && !FETCHES.test(verb) && verb !== 'tag') return { needsHost };

  const settings = await gitSettings({ cwd, env });
  const setting = (key: string): string | undefined => lastValue(settings, key);
  const inProject = (path: string): boolean => isInside(resolve(cwd, expandHome(path, userHome)), tree.root);
  const key = setting('user.signingkey') ?? '';
  const keyInReach =
    setting('gpg.format') === 'ssh' && inProject(key) && !isSecretFile(key) && !!statOf(resolve(cwd, key))?.isFile();
  const remote = FETCHES.test(verb) ? remoteOf(words, settings) : '.';
  const whyHost =
    (signs(verb, line, command.written, settings) && !keyInReach && 'signs with a key that the sandbox cannot reach') ||
    (!/^https?:/.test(remote) &&
      (remote.includes(':') || !(inProject(remote) || remote.startsWith('/tmp/'))) &&
      'reads a repository that the sandbox cannot reach') ||
    undefined;

  const hooksPath = expandHome(setting('core.hookspath') ?? join(repository?.shared ?? cwd, 'hooks'), userHome);
  const hooks = resolve(repository?.top ?? cwd, hooksPath);
  const hasHook = readableEntries(hooks).some(
    ({ name }) => (verb === 'push' ? PUSH_HOOKS.test(name) : !name.includes('.')) && isOwnHook(join(hooks, name)),
  );
  const standsAlone =
    command.standsAlone &&
    // A nested repository's settings, like those of a folder to push to, may be a confined command's work.
    !!command.cwd &&
    repository?.top === repositoryAround(tree.root)?.top &&
    !(verb === 'push' && words.slice(1).some((word) => /^\.|\//.test(word) && isFolder(resolve(cwd, word)))) &&
    !hasHook &&
    !RUNS_ITS_WORDS.test(line) &&
    !settings.some(({ key }) => verb !== 'push' && NAMES_A_PROGRAM.test(key));
  return { needsHost: needsHost || !!whyHost, whyHost, standsAlone };
}

function lastValue(settings: GitSetting[], key: string): string | undefined {
  const found = settings.findLast((setting) => setting.key === key);
  return found && (found.value ?? 'true');
}

function isOwnHook(path: string): boolean {
  const stats = statOf(path);
  return !!stats?.isFile() && (stats.size > 1000 || !LFS_HOOK.test(readTextFile(path) ?? ''));
}

function digs(line: string): boolean {
  const asText = / (?:--text|-[a-z]*a[a-z]*)(?= |$)/.test(line);
  return /^cat-file.* --batch-all/.test(line) || (asText && /^(?:grep|diff-)| --no-textconv/.test(line));
}

function signs(verb: string, line: string, written: string, settings: GitSetting[]): boolean {
  const isOn = (key: string): boolean =>
    /^(?:true|yes|on|1)$/i.test(
      new RegExp(` -c ${key}=(\\w*)`, 'i').exec(written)?.[1] ?? lastValue(settings, key) ?? '',
    );
  if (/ --(?:no-gpg-sign|no-sign|abort|quit|ff-only)(?= |$)/.test(line)) return false;
  if (COMMITS.test(verb)) return / (?:-a?S|--gpg-sign)/.test(line) || isOn('commit.gpgsign');
  if (verb !== 'tag' || / (?:-d|--delete) /.test(line)) return false;
  return / (?:-[af]*[su]|--sign|--local-user)/.test(line) || isOn('tag.gpgsign');
}

/** The address that it fetches from. */
function remoteOf([verb, ...words]: string[], settings: GitSetting[]): string {
  const valued = /^(?:-[bocj]|--(?:depth|deepen|branch|origin|filter|jobs|config))$/;
  const named = words.find((word, index) => !word.startsWith('-') && !valued.test(words[index - 1] ?? ''));
  const urls = settings.filter(({ key }) => /^remote\..*\.url$/.test(key));
  const known = verb === 'clone' ? undefined : lastValue(urls, `remote.${named ?? 'origin'}.url`);
  return (known ?? named ?? urls[0]?.value ?? '.').replace(/^file:\/\//, '');
}
