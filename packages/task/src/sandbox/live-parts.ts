// What in a new `.git` could make git run a program with the user's rights.
import { lstatSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { canList, isInside, readableEntries, realPath } from '@tongs/foundation/paths';

/** What `git init`, `clone` and `submodule add` write, by section. */
const INERT_SETTINGS: Record<string, RegExp> = {
  core: /^(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|sparsecheckout(cone)?)$/,
  remote: /^(url|fetch|tagopt|promisor|partialclonefilter)$/,
  branch: /^(remote|merge|rebase)$/,
  submodule: /^(url|active)$/,
  extensions: /^(objectformat|refstorage|partialclone)$/,
  user: /^(name|email)$/,
  advice: /./,
  gc: /^auto$/,
};
/** No `.git` may point below these, so nothing in them is read as settings. */
const DATA = /\/(objects|refs|logs|hooks)(\/|$)/i;
const LINE = /^\s*(?:\[(\w+)(?: "[^"\\]*")?\]|([\w-]+)\s*=\s*([^\\]*)|[#;].*)?\s*$/;

function isInert(config: string, root: string): boolean {
  let section = '';
  const lines = readFileSync(config, 'latin1').split('\n');
  return lines.every((line) => {
    const [matched, heading, name, value = ''] = LINE.exec(line) ?? [];
    section = heading?.toLowerCase() ?? section;
    if (!name) return matched !== undefined;
    if (name === 'worktree')
      return /^[\w./-]+$/.test(value) && isInside(realPath(resolve(dirname(config), value)), root);
    return Object.hasOwn(INERT_SETTINGS, section) && !!INERT_SETTINGS[section]?.test(name.toLowerCase());
  });
}

function liveIn(folder: string, root: string): string[] {
  return readableEntries(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    const name = entry.name.toLowerCase();
    // A folder that cannot be listed can still be entered.
    if (entry.isDirectory() && !canList(path)) return path;
    if (!entry.isDirectory() && !entry.isFile()) return path;
    if (name === 'commondir' || name === 'config.worktree') return path;
    if (name === 'config' && entry.isFile()) return isInert(path, root) ? [] : path;
    if (name === 'hooks')
      return readableEntries(path).flatMap((hook) => (hook.name.endsWith('.sample') ? [] : join(path, hook.name)));
    // A submodule's folder lies at any depth below `modules`.
    return entry.isDirectory() && /\/\.git\/modules(\/|$)/i.test(path) && !DATA.test(`/${name}`)
      ? liveIn(path, root)
      : [];
  });
}

/** `guarded` are the paths that commands cannot change, which alone a `.git` file may point into. */
export function liveParts(dotGit: string, root: string, guarded: string[]): string[] {
  try {
    const stats = lstatSync(dotGit);
    if (stats.isDirectory()) return canList(dotGit) ? liveIn(dotGit, root) : [dotGit];
    const named = stats.isFile() ? /^gitdir: ([\w ./@+-]+)\n?$/.exec(readFileSync(dotGit, 'latin1'))?.[1] : undefined;
    const target = resolve(dirname(dotGit), named ?? '.');
    const isModuleOf = (other: string): boolean =>
      other.endsWith('/.git') && isInside(target, join(other, 'modules')) && !DATA.test(target.slice(other.length));
    // Git follows a link before a `..`, so those come only at the start.
    const isPlain = /^(\.\.\/)*(?!.*\.\.)/.exec(named ?? '') && realPath(target) === target;
    return isPlain && guarded.some(isModuleOf) ? [] : [dotGit];
  } catch {
    return [dotGit];
  }
}
