import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import type { PathUse, SimpleCommand, Use } from '../commands/index.ts';
import type { DiskView } from '../disk/index.ts';
import {
  findSecretFiles,
  isEnvFile,
  isFolder,
  isInside,
  MAX_DENIED_PATHS,
  shownPath,
  UNSEARCHED,
} from '../paths/index.ts';
import { type Finding, quoted, strictest } from './finding.ts';
import { deniesReading, type PathFinding, pathFinding, restriction } from './path-findings.ts';
import type { Rule } from './rule.ts';
import type { Zones } from './zones.ts';

const MAX_SEARCHED_FOLDERS = 5000;

/** The sandbox has its own, so the machine's can be read only outside it. */
const MACHINES_OWN = /^\/(?:$|(?:proc|dev|run)(?:\/|$))/;

/** The sandbox has a `/tmp` and caches of its own. A path that goes through something in the machine's means that one. */
function isSandboxScratch(given: string, writing: boolean, disk: DiskView): boolean {
  const path = resolve(given);
  return (
    disk.isPrivate(path) || (writing && process.platform === 'linux' && dirname(path) === '/tmp' && !isFolder(path))
  );
}

/** A word that is nothing but what another command printed: `{}`, a substitution, or a loop's variable. */
export const HANDED_NAME = /^(?:\{\}|"?\$(?:\([^()]*\)|[a-z]\w*)"?)$/;

export interface CommandContext {
  rules: Rule[];
  zones: Zones;
  /** Called with each secret file that the command names. */
  onSecretFile(path: string): void;
  /** The environment for git, which lists what a command would discard. */
  env: NodeJS.ProcessEnv;
  /** Whether the user lets confined commands write in further folders, which undo may not cover. */
  writesElsewhere(): boolean;
  /** By absolute path, git's ids of what each file held before each of the conversation's changes. */
  ownChanges(): Promise<Map<string, { before?: string }[]>>;
}

export const isWrite = (use: Use): boolean => use === 'write' || use === 'redirect';

/** It may run unasked, but only in the sandbox. */
const confinedOnly = (finding: Finding, why: string | undefined): Finding => ({
  ...finding,
  kind: 'read',
  guard: undefined,
  exposure: () => why,
});

/** What the rules say of a path that a command names. An argument that names no file gets no finding. */
export function usedPath(
  usage: PathUse & { isNew: boolean },
  path: string,
  command: SimpleCommand,
  context: CommandContext,
): Finding | undefined {
  const { use } = usage;
  const writing = isWrite(use);
  const safe = command.risk === 'safe';
  const found = pathFinding(path, { writing, namesOnly: use === 'list' }, context.rules, context.zones);
  const { real, protection } = found;
  const secret = protection === 'secret';
  // Git can show a file that is no longer there, and another program may create one.
  const mattersIfAbsent = safe ? secret || found.restricted : isNewPlace(usage.word, real, context.zones);
  if (use === 'mention' && !existsSync(real) && !mattersIfAbsent) return undefined;
  if (secret) context.onSecretFile(real);
  // As in `cp .env.example .env`: what a confined command puts there, it has seen anyway.
  if (secret && usage.isNew && isEnvFile(real) && isInside(real, context.zones.folders.tree.root) && !found.allowed)
    return { ...confinedOnly(found, found.guard), risk: 'caution' };
  if (use === 'mention' && !safe && !secret) return mentionedPath(found, command, context);
  if (protection === 'outside' && !found.allowed && isSandboxScratch(path, writing, context.zones.folders.disk))
    return { ...confinedOnly(found, found.guard), risk: 'caution' };

  const isShown = protection === 'outside' && !writing && !MACHINES_OWN.test(real);
  const takesTree =
    use === 'search' || (use === 'read' && !safe) || (use === 'write' && command.args[0]?.value === 'rm');
  return {
    ...found,
    // The rule for a command covers the files that it writes by its own arguments.
    kind: use === 'write' ? 'read' : found.kind,
    offer: protection || use === 'redirect' ? found.offer : undefined,
    needsHost: protection !== undefined && !isShown && (writing || safe || secret),
    shows: isShown ? real : undefined,
    ...(takesTree && isFolder(real) ? filesBelow(real, usage, command, context) : {}),
  };
}

/** Whether a word is surely a path, and one that must not be written unasked. */
const isNewPlace = (word: string, real: string, zones: Zones): boolean =>
  /^\.\.\/|^\.\w+\//.test(word) || isInside(word, zones.folders.userHome)
    ? zones.protection(real, true) !== undefined
    : false;

/** What a program does with an argument cannot be told, and one that is not in the table may well write there. */
function mentionedPath(read: PathFinding, { risk }: SimpleCommand, { rules, zones }: CommandContext): Finding {
  const { real } = read;
  const write =
    risk === 'unknown' && !zones.isReadable(real) ? pathFinding(real, { writing: true }, rules, zones) : undefined;
  const guarded = read.protection ? read : write?.protection === 'executed' ? write : undefined;
  const why = guarded?.allowed || real === '/' ? undefined : guarded?.guard;
  return {
    ...confinedOnly(read, why),
    risk: 'safe',
    offer: undefined,
    suspected: isFolder(real) ? undefined : write?.restricted,
  };
}

/** The denied and the secret files that a command meets if it takes a whole folder. */
function filesBelow(
  folder: string,
  { use, skipsHidden }: Pick<PathUse, 'use' | 'skipsHidden'>,
  command: SimpleCommand,
  { rules, zones }: CommandContext,
): Pick<Finding, 'suspected' | 'suspectedOutside' | 'exposure'> {
  const writing = isWrite(use);
  const ruleFor = (file?: string): Rule | undefined =>
    file ? restriction(rules, [file], writing, zones.folders) : undefined;
  const search = (alsoWanted: Parameters<typeof findSecretFiles>[2]): ReturnType<typeof findSecretFiles> => {
    const { files, complete } = findSecretFiles(folder, MAX_SEARCHED_FOLDERS, alsoWanted);
    const isMet = (file: string): boolean => !skipsHidden || !file.slice(folder.length).includes('/.');
    return { files: files.filter((file) => isMet(file) && (!zones.isFixture(file) || ruleFor(file))), complete };
  };
  const hasPathRules = rules.some(
    ({ effect, tool, pattern }) => effect !== 'allow' && pattern && (tool === 'read' || (writing && tool === 'edit')),
  );
  const covered = hasPathRules ? search((file) => ruleFor(file) !== undefined).files.filter(ruleFor) : [];
  // Only a search is better off without the hidden files: a copy would be incomplete.
  const skipsHiddenFiles = use === 'search' && covered.length <= MAX_DENIED_PATHS;
  const isHiddenInSandbox = (file: string): boolean => {
    const rule = ruleFor(file);
    return !!rule && deniesReading(rule) && !UNSEARCHED.has(basename(file));
  };
  return {
    suspected: ruleFor(covered.find((file) => !zones.isSecret(file) && !(skipsHiddenFiles && isHiddenInSandbox(file)))),
    suspectedOutside: ruleFor(covered[0]),
    exposure() {
      if (writing || zones.isSecret(folder)) return undefined;
      const { files, complete } = search((file, entry) => entry.isDirectory() && zones.isSecret(file));
      const subject = quoted(command.written);
      if (files[0]) return `${subject} could read ${shownPath(zones.folders.cwd, files[0])}, which may hold secrets.`;
      return complete ? undefined : `${subject} reads too many folders to rule out a secret file.`;
    },
  };
}

/** For a path that is known only at run time. `lineLists` says that the line's own listings are its likely source. */
export function unknownPath(
  { use, word }: PathUse,
  command: SimpleCommand,
  lineLists: boolean,
  context: CommandContext,
): Finding | undefined {
  const listed = lineLists && HANDED_NAME.test(word);
  if (use === 'mention' || (use === 'list' && listed)) return undefined;
  const writing = isWrite(use);
  const subject = quoted(command.written);
  const why = `Which files ${subject} ${writing ? 'writes' : 'reads'} is known only when it runs.`;
  const finding: Finding = {
    subject,
    kind: 'read',
    risk: writing ? 'caution' : 'safe',
    readOnly: !writing,
    exposure: () => why,
  };
  if (use === 'list') return finding;
  const { exposure, ...suspicions } = filesBelow(context.zones.folders.tree.root, { use }, command, context);
  if (writing)
    return { ...finding, ...suspicions, suspected: suspicions.suspected ?? strictest(context.rules, isEditBan) };
  return { ...finding, ...suspicions, ...(listed ? { exposure } : { kind: 'command' }) };
}

const isEditBan = ({ tool, pattern }: Rule): boolean => tool === 'edit' && pattern === undefined;
