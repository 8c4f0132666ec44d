import { dirname, join, relative, resolve } from 'node:path';
import type { DeniedPaths } from '../contracts/guards.ts';
import { isEditing } from '../contracts/tool-names.ts';
import { findSecretFiles, globSource, isFolder, isInside, realPath, shownPath } from '../paths/index.ts';
import { rootsAround } from '../project/place.ts';
import { allowing, type Finding, type Offer, strictest } from './finding.ts';
import type { Rule } from './rule.ts';
import type { Folders, Protection, Zones } from './zones.ts';

export type PathFinding = Finding & { protection?: Protection; real: string };

const WHY: Record<Protection, string> = {
  secret: 'may hold secrets',
  outside: 'is outside the project',
  executed: "can make programs run with the user's rights",
};

const MAX_GRANTED_FOLDERS = 200;

const compiled = new WeakMap<Rule, RegExp>();

/** The folders that a rule's pattern starts from, and the rest of it. */
function anchor(rule: Rule, { tree, cwd, userHome }: Folders): [string[], string] {
  const { pattern = '', base, effect, within = cwd === tree.root ? [''] : ['', relative(tree.root, cwd)] } = rule;
  const trees = rootsAround(tree).flatMap((root) => within.map((folder) => join(root, folder)));
  const glob = pattern.replace(/(?<=[^/])\/(?:\*\*)?$/, '');
  if (glob.startsWith('//')) return [['/'], glob.slice(2)];
  if (/^~(?:\/|$)/.test(glob)) return [[userHome], glob.slice(2)];
  // Whoever denies `/etc/passwd` may well mean the absolute path.
  if (glob.startsWith('/')) return [[...(base ? [base] : trees), ...(effect === 'allow' ? [] : ['/'])], glob.slice(1)];
  const up = /^(?:\.\.?(?:\/|$))+/.exec(glob)?.[0];
  if (up) return [trees.map((tree) => resolve(tree, up)), glob.slice(up.length)];
  const anyDepth = !pattern.replace(/\/$/, '').includes('/');
  const anywhere = effect !== 'allow' && (anyDepth || glob.startsWith('**/'));
  return [anywhere ? [...trees, '/'] : trees, anyDepth ? `**/${glob}` : glob];
}

/** As in a gitignore file, a pattern that matches a folder matches all that is in it. */
function pathMatcher(rule: Rule, folders: Folders): (path: string) => boolean {
  const [starts, glob] = anchor(rule, folders);
  const expression =
    compiled.get(rule) ?? new RegExp(`^${globSource(glob || '**')}(?:/|$)`, rule.effect === 'allow' ? 's' : 'is');
  compiled.set(rule, expression);
  return (path) => {
    const start = starts.filter((folder) => isInside(path, folder));
    // The folders above the project are no part of a name inside it.
    const from = glob.startsWith('**/') ? start.slice(0, 1) : start;
    return from.some((folder) => expression.test(path.slice(folder.length).replace(/^\//, '')));
  };
}

export const matchesPath = (rule: Rule, path: string, folders: Folders): boolean => pathMatcher(rule, folders)(path);

const restrictsPath = ({ effect, pattern }: Rule): boolean => effect !== 'allow' && pattern !== undefined;

export const deniesReading = (rule: Rule): boolean =>
  restrictsPath(rule) && rule.effect === 'deny' && rule.tool === 'read';

/** The sandbox withholds what such a rule covers, so a command that a person lets past it must run outside. */
export const asksForPath = (rule: Rule): boolean =>
  restrictsPath(rule) && rule.effect === 'ask' && (rule.tool === 'read' || isEditing(rule.tool));

export function deniedPaths(rules: Rule[], { folders, isFixture }: Zones): DeniedPaths {
  const denials = rules.filter((rule) => restrictsPath(rule) && rule.tool === 'read');
  const editDenials = rules.filter((rule) => restrictsPath(rule) && isEditing(rule.tool));
  const anyOf = (some: Rule[]) => {
    const matchers = some.map((rule) => pathMatcher(rule, folders));
    return (path: string): boolean => matchers.some((matches) => matches(path));
  };
  const unreadable = anyOf(denials);
  return {
    key: [...denials, ...editDenials].map(({ text }) => text).join(),
    unreadable,
    fixture: (path) => !unreadable(path) && isFixture(path),
    unwritable: anyOf(editDenials),
    patternsIn: (folder) =>
      denials.flatMap((rule) => {
        const [starts, glob] = anchor(rule, folders);
        const anywhere = glob.startsWith('**/') && starts.some((start) => isInside(folder, start));
        const below = starts.map((start) => join(start, glob)).filter((path) => isInside(path, folder));
        return (anywhere ? [glob] : below.map((path) => path.slice(folder.length))).flatMap((at) => [at, `${at}/**`]);
      }),
    named: denials.flatMap((rule) => {
      const [starts, glob] = anchor(rule, folders);
      // Of several meanings, the absolute one is unlikely: `/lib` must not hide the system's.
      const likely = starts.filter((start) => start !== '/' || starts.length === 1);
      return /[*?[]/.test(glob) ? [] : likely.map((start) => join(start, glob));
    }),
  };
}

/** The real paths that allow rules name for reading. A wildcard is followed through the nearest folders. */
export function grantedPaths(rules: Rule[], folders: Folders): string[] {
  const grants = rules.filter(({ effect, tool, pattern }) => effect === 'allow' && tool === 'read' && pattern);
  const trees = rootsAround(folders.tree);
  return grants.flatMap((rule) => {
    const [starts, glob] = anchor(rule, folders);
    const [, fixed = '', rest] = /^((?:(?:\\.|[^*?[{\\/])*(?:\/|$))*)(.*)$/s.exec(glob) ?? [];
    const matches = pathMatcher(rule, folders);
    return starts
      .map((start) => realPath(resolve(start, fixed.replace(/\\(.)/g, '$1'))))
      .filter((top) => !trees.some((tree) => isInside(top, tree)))
      .flatMap((top) =>
        !rest || rest === '**'
          ? top
          : findSecretFiles(top, MAX_GRANTED_FOLDERS, matches)
              .files.filter(matches)
              .map((path) => realPath(path)),
      );
  });
}

/** The deny or ask rule for a path. A rule against reading also forbids writing. */
export function restriction(rules: Rule[], paths: string[], writing: boolean, folders: Folders): Rule | undefined {
  return strictest(rules, (rule) => {
    if (rule.pattern === undefined) return writing && rule.tool === 'edit';
    const applies = rule.tool === 'read' ? !writing || rule.effect === 'deny' : writing && isEditing(rule.tool);
    return applies && paths.some((path) => matchesPath(rule, path, folders));
  });
}

/** A rule names a protected path if the least that it matches is protected in the same way: `.env*`, but not `**`. */
function namesProtected(rule: Rule, protection: Protection, writing: boolean, zones: Zones): boolean {
  if (rule.pattern === undefined) return false;
  const [[start = '/'], glob] = anchor(rule, zones.folders);
  const least = (filler: string): string =>
    join(
      start,
      glob
        .replace(/\*\*\/?/g, '')
        .replaceAll('*', filler)
        .replaceAll('\\', ''),
    );
  return ['', 'x'].some((filler) => zones.protection(least(filler), writing) === protection);
}

/** Judges a path both as it is spelt and where it leads. `tool` is the tool whose bare rule covers it. */
export function pathFinding(
  given: string,
  { writing, tool, namesOnly }: { writing: boolean; tool?: string; namesOnly?: boolean },
  rules: Rule[],
  zones: Zones,
): PathFinding {
  const [spelt, real] = [resolve(given), realPath(given)];
  const { folders } = zones;
  const asSpelt = spelt === real ? undefined : zones.protection(spelt, writing);
  const asReal = zones.protection(real, writing);
  // A link from outside into the project leads to nothing that needs protecting.
  let protection = asSpelt === 'secret' ? asSpelt : (asReal ?? (asSpelt === 'outside' ? undefined : asSpelt));
  if (namesOnly && protection === 'secret' && isInside(real, folders.tree.root)) protection = undefined;

  const family = writing ? 'edit' : 'read';
  const covers = (rule: Rule): boolean =>
    rule.pattern === undefined
      ? rule.tool === family || rule.tool === tool
      : (rule.tool === family || (rule.tool === 'edit' && protection === 'outside')) &&
        matchesPath(rule, real, folders);
  const shown = shownPath(folders.cwd, spelt) + (spelt === real ? '' : ` (a link to ${shownPath(folders.cwd, real)})`);
  return {
    real,
    protection,
    subject: `${writing ? 'writing' : 'reading'} ${shown}`,
    kind: family,
    risk: protection && writing ? 'dangerous' : protection || writing ? 'caution' : 'safe',
    readOnly: !writing,
    restricted: namesOnly && !isFolder(real) ? undefined : restriction(rules, [spelt, real], writing, folders),
    guard: protection && `${shown} ${WHY[protection]}.`,
    allowed: allowing(
      rules,
      (rule) => covers(rule) && (!protection || namesProtected(rule, protection, writing, zones)),
    ),
    offer: offerFor(real, writing, protection, folders),
  };
}

function offerFor(path: string, writing: boolean, protection: Protection | undefined, { userHome }: Folders): Offer {
  if (!protection) return { rule: 'Edit', label: 'file edits' };
  const folder = isFolder(path) ? path : dirname(path);
  const wholeFolder = protection === 'outside' && !writing && !isInside(userHome, folder) && dirname(folder) !== '/';
  const target = (wholeFolder ? folder : path).replace(/[\\*?[]/g, '\\$&');
  const rule = `${writing ? 'Edit' : 'Read'}(/${target}${wholeFolder ? '/**' : ''})`;
  const sweeping = isInside(userHome, path) || (writing && protection === 'executed');
  return { rule, label: sweeping ? undefined : `${writing ? 'editing' : 'reading'} ${wholeFolder ? folder : path}` };
}
