import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { repositoryAround } from '../../paths/index.ts';
import { flagsAmong, hasFlag, type Options } from '../options.ts';
import { type GlobalOptions, type Row, under } from './row.ts';

export const GIT_OPTIONS: GlobalOptions = {
  valued: '-C -c --git-dir --work-tree --namespace --config-env --attr-source',
  folder: '-C',
  plain: '-P --no-pager --no-optional-locks --literal-pathspecs',
  plainValue: /^(?:color\.\w+=\w+|core\.quotepath=\w+|core\.pager=cat)$/i,
  redefining: /^(?:alias\.|include|help\.autocorrect)/i,
};

const git = (subcommands: string): string => under('git', subcommands);
export const DISCARDS = 'discards uncommitted work';

/** Lists, rather than changes, if it has only these flags and any operand is a filter. */
const listsWith =
  (flags: string, filters: string) =>
  (options: Options): boolean =>
    flagsAmong(options, `${flags} ${filters}`).length === options.flags.length &&
    (options.operands.length === 0 || hasFlag(options, filters));

/** Resolving a conflict replaces only what git itself wrote. */
const takesOneSide = (options: Options, cwd = '.'): boolean => {
  const own = repositoryAround(cwd)?.own;
  const stopped = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'REBASE_HEAD'];
  return hasFlag(options, '--ours --theirs') && !!own && stopped.some((name) => existsSync(resolve(own, name)));
};

const PATCH_REPORTS = '--check --stat --numstat';
const REF_FILTERS = '-l --list --contains --no-contains --merged --no-merged --points-at';

export const GIT: Row[] = [
  {
    names: git(
      'diff,log,show,blame,annotate,shortlog,whatchanged,range-diff,diff-tree,diff-index,diff-files,cat-file,rev-list,stash list,stash show,reflog show',
    ),
    risk: 'safe',
    valued: '-S -G --grep --author --since --until',
    writeFlags: '--output',
    unsafeFlags: '--ext-diff --no-index',
    prints: 'names',
    examples: {
      safe: ['git diff HEAD~1 -- src', 'git -C . --no-pager log --oneline -5', 'git diff $(git merge-base main HEAD)'],
      unknown: ['git diff --output=a', 'git log --outp a', 'git -c core.pager=sh log', 'GIT_EXTERNAL_DIFF=x git diff'],
    },
  },
  {
    names: git(
      'status,ls-files,ls-tree,rev-parse,describe,merge-base,name-rev,show-ref,show-branch,for-each-ref,count-objects,check-ignore,check-attr,cherry,version,worktree list,submodule status,remote get-url,notes list,bisect log,sparse-checkout list',
    ),
    risk: 'safe',
    operands: 'text',
    readFlags: '--file --exclude-from',
    prints: 'names',
    examples: { safe: ['git status -sb', 'git check-ignore .env'] },
  },
  {
    names: git('config get,config list'),
    risk: 'safe',
    operands: 'text',
    readFlags: '-f --file',
    examples: { safe: ['git config get user.name'] },
  },
  {
    names: git('symbolic-ref'),
    risk: 'caution',
    operands: 'text',
    unsafeFlags: '-d --delete',
    safeWhen: ({ operands }) => operands.length === 1,
    examples: { safe: ['git symbolic-ref --short HEAD'], caution: ['git symbolic-ref HEAD refs/heads/a'] },
  },
  {
    names: git('grep'),
    risk: 'safe',
    operands: 'read',
    recursive: true,
    script: '-e -f',
    valued: '-e -A -B -C',
    readFlags: '-f',
    unsafeFlags: '-O --open-files-in-pager --no-index --no-exclude-standard',
    prints: 'names',
    examples: { safe: ['git grep -n TODO'], unknown: ['git grep -Osh x'] },
  },
  {
    names: git('branch'),
    risk: 'caution',
    needsHost: (options) => hasFlag(options, '-u --set-upstream-to --unset-upstream --edit-description'),
    operands: 'text',
    valued: '--sort --format',
    safeWhen: listsWith('-a -r -v --all --remotes --verbose --show-current --sort --format --no-color', REF_FILTERS),
    danger: { flags: '-D -M -f --force', why: 'can drop commits that are on no other branch' },
    examples: {
      safe: ['git branch -avv', 'git branch --contains HEAD'],
      caution: ['git branch new', 'git branch -d old'],
      dangerous: ['git branch -D old'],
    },
  },
  {
    names: git('tag'),
    risk: 'caution',
    operands: 'text',
    valued: '--sort --format',
    safeWhen: listsWith('-n --sort --format', REF_FILTERS),
    examples: { safe: ['git tag -l "v*"'], caution: ['git tag v1'] },
  },
  {
    names: git('remote'),
    risk: 'caution',
    needsHost: true,
    exact: true,
    safeWhen: listsWith('-v --verbose', ''),
    examples: { safe: ['git remote -v'], caution: ['git remote add a b'] },
  },
  {
    names: git('reflog'),
    risk: 'caution',
    needsHost: true,
    unsafeFlags: '--output --ext-diff',
    safeWhen: ({ operands }) => operands.every(({ value }) => /^(?:HEAD|main|master|\d+)$/.test(value)),
    danger: { word: /^(?:expire|delete|drop)$/, why: 'forgets the way back to earlier commits' },
    examples: { safe: ['git reflog -5'], dangerous: ['git reflog expire --all'] },
  },
  {
    names: git('config'),
    risk: 'dangerous',
    why: 'changes settings by which git runs programs',
    safeWhen: (options) =>
      flagsAmong(options, '-l --list --get --get-all --get-regexp --global --local --show-origin').length ===
        options.flags.length &&
      (hasFlag(options, '-l --list --get --get-all --get-regexp') ||
        (options.operands.length === 1 && !!options.operands[0]?.value.includes('.'))),
    examples: {
      safe: ['git config user.name', 'git config --list'],
      dangerous: ['git config core.hooksPath x', 'git config --unset a.b'],
    },
  },
  {
    names: git(
      'add,commit,merge,rebase,cherry-pick,revert,am,mv,clone,fetch,pull,stash,notes,bisect,submodule,ls-remote,update-index,lfs',
    ),
    risk: 'caution',
    valued: '-m --message',
    readFlags: '-F --file',
    examples: { caution: ['git add -A', 'git commit -m "git push"', 'git stash pop'] },
  },
  {
    // What these change is not taken over from the sandbox: settings, hooks and other git folders.
    names: git(
      'sparse-checkout,maintenance,submodule add,submodule init,submodule deinit,submodule sync,submodule set-url,submodule absorbgitdirs,lfs install,lfs uninstall,lfs fetch,lfs pull,lfs prune',
    ),
    risk: 'caution',
    needsHost: true,
    examples: { caution: ['git submodule add ../a', 'git lfs install'] },
  },
  {
    names: git('submodule update'),
    risk: 'caution',
    // Build scripts pass the flag although the submodules are there.
    needsHost: (options, cwd = '/') =>
      hasFlag(options, '--init') && !existsSync(resolve(repositoryAround(cwd)?.own ?? cwd, 'modules')),
    examples: { caution: ['git submodule update --init'] },
  },
  {
    names: git('init'),
    risk: 'caution',
    valued: '-b --initial-branch',
    examples: { caution: ['git init'] },
  },
  {
    names: git('worktree'),
    risk: 'caution',
    needsHost: true,
    danger: { flags: '-f --force', why: DISCARDS },
    examples: { caution: ['git worktree add ../a'], dangerous: ['git worktree remove -f ../a'] },
  },
  {
    names: git('archive,format-patch'),
    risk: 'caution',
    writeFlags: '-o --output',
    examples: { caution: ['git archive HEAD'] },
  },
  {
    names: git('apply'),
    risk: 'caution',
    safeWhen: (options) => hasFlag(options, PATCH_REPORTS) && listsWith('-v -R', PATCH_REPORTS)(options),
    examples: { safe: ['git apply --check a'], caution: ['git apply a', 'git apply --stat --apply a'] },
  },
  {
    names: git('reset'),
    risk: 'caution',
    danger: { flags: '--hard --merge', why: DISCARDS },
    examples: { caution: ['git reset HEAD a'], dangerous: ['git reset --hard', 'git reset HEAD~1 --har'] },
  },
  {
    names: git('checkout'),
    risk: 'caution',
    valued: '-b',
    danger: {
      flags: '-f -B -p --force --ours --theirs --pathspec-from-file',
      word: /^--$|^:|\*/,
      when: (options, cwd = '.') =>
        options.operands.length > 1 || options.operands.some(({ value }) => existsSync(resolve(cwd, value))),
      unless: takesOneSide,
      why: DISCARDS,
    },
    examples: {
      caution: ['git checkout -b topic main'],
      dangerous: ['git checkout -- a', 'git checkout .', 'git checkout a', 'git checkout -f main'],
    },
  },
  {
    names: git('switch,rm,read-tree,checkout-index'),
    risk: 'caution',
    danger: { flags: '-f -C --force --discard-changes --reset', why: DISCARDS },
    examples: {
      caution: ['git switch -c topic', 'git rm --cached a'],
      dangerous: ['git switch -f main', 'git rm -rf .'],
    },
  },
  {
    names: git('restore'),
    risk: 'caution',
    danger: {
      flags: '-W --worktree',
      when: (options) => !hasFlag(options, '-S --staged'),
      unless: takesOneSide,
      why: DISCARDS,
    },
    examples: { caution: ['git restore --staged a'], dangerous: ['git restore a', 'git restore -SW a'] },
  },
  {
    names: git('clean'),
    risk: 'dangerous',
    why: DISCARDS,
    needsHost: false,
    valued: '-e --exclude',
    unsafeFlags: '--no-dry-run',
    safeWhen: (options) => hasFlag(options, '-n --dry-run'),
    examples: { safe: ['git clean -nd'], dangerous: ['git clean -fdx', 'git clean -f -e -n'] },
  },
  {
    names: git('push,send-pack,send-email,subtree push,lfs push'),
    risk: 'dangerous',
    why: 'sends commits to another machine',
    examples: { dangerous: ['git push', 'git -C . push --force', 'git -c a.b=c push'] },
  },
  {
    names: git('stash drop,stash clear,update-ref'),
    risk: 'dangerous',
    why: 'can drop commits that are on no branch',
    needsHost: false,
    examples: { dangerous: ['git stash clear'] },
  },
  {
    names: git('filter-branch,filter-repo,prune'),
    risk: 'dangerous',
    why: 'can drop commits for good',
    examples: { dangerous: ['git prune'] },
  },
  {
    names: git('gc'),
    risk: 'caution',
    needsHost: true,
    danger: { flags: '--prune', why: 'can drop commits for good' },
    examples: { caution: ['git gc'], dangerous: ['git gc --prune=now'] },
  },
  {
    names: git('credential'),
    risk: 'dangerous',
    why: 'shows or changes stored passwords',
    examples: { dangerous: ['git credential fill'] },
  },
];
