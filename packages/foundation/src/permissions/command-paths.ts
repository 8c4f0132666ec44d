import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { PathUse, SimpleCommand } from '../commands/index.ts';
import { findSecretFiles, isFolder } from '../paths/index.ts';
import { type Finding, quoted, strictest } from './finding.ts';
import { pathFinding, restriction, shownPath } from './path-findings.ts';
import type { Rule } from './rule.ts';
import type { Zones } from './zones.ts';

const MAX_SEARCHED_FOLDERS = 5000;

/** Naming a program or a library there reveals nothing of the user's. */
const SYSTEM_PATH = /^\/(?:$|(?:usr|bin|sbin|lib\w*|opt|nix)\/)/;

/** The sandbox has a `/tmp` of its own. A path that goes through something in the machine's means that one. */
function isSandboxScratch(path: string, writing: boolean): boolean {
  const [, top, below] = /^(\/tmp\/[^/]+)(\/.*)?$/s.exec(resolve(path)) ?? [];
  return top !== undefined && (!existsSync(top) || (writing && !below && !isFolder(top)));
}

/** A word that is nothing but what another command printed: `{}`, a substitution, or a loop's variable. */
const HANDED_NAME = /^(?:\{\}|"?\$(?:\([^()]*\)|[a-z]\w*)"?)$/;

export interface CommandContext {
  rules: Rule[];
  zones: Zones;
  /** Called with each secret file that the command names. */
  onSecretFile(path: string): void;
  /** The environment for git, which lists what a command would discard. */
  env: NodeJS.ProcessEnv;
}

export function usedPath(
  { use, skipsHidden }: PathUse,
  path: string,
  command: SimpleCommand,
  context: CommandContext,
): Finding | undefined {
  const { rules, zones } = context;
  const writing = use === 'write' || use === 'redirect';
  const { real, protection, ...finding } = pathFinding(
    path,
    { writing, tool: '', namesOnly: use === 'list' },
    rules,
    zones,
  );
  const safe = command.risk === 'safe';
  if (use === 'mention' && !existsSync(real) && !(safe && (protection === 'secret' || finding.restricted)))
    return undefined;
  if (protection === 'secret') context.onSecretFile(real);
  const inSandboxOnly = (why?: string): Finding => ({
    ...finding,
    kind: 'read',
    guard: undefined,
    offer: undefined,
    exposure: () => why,
  });

  if (use === 'mention' && !safe && protection !== 'secret') {
    // What the program does with it cannot be told, and it may well write.
    const asWrite =
      command.risk === 'unknown' && !zones.isReadable(real)
        ? pathFinding(path, { writing: true, tool: '' }, rules, zones)
        : undefined;
    const guarded = protection ? finding : asWrite?.protection === 'executed' ? asWrite : undefined;
    const suspected = isFolder(real) ? undefined : asWrite?.restricted;
    return {
      ...inSandboxOnly(guarded?.allowed || SYSTEM_PATH.test(real) ? undefined : guarded?.guard),
      risk: 'safe',
      suspected,
    };
  }
  if (protection === 'outside' && !finding.allowed && isSandboxScratch(path, writing))
    return { ...inSandboxOnly(finding.guard), risk: 'caution', offer: finding.offer };

  // The rule for a command covers the files that it writes by its own arguments.
  const judged: Finding = {
    ...finding,
    kind: use === 'write' ? 'read' : finding.kind,
    needsHost: !!protection && (writing || safe || protection === 'secret'),
  };
  if (!protection && use !== 'redirect') judged.offer = undefined;
  const takesTree =
    use === 'search' || (use === 'read' && !safe) || (use === 'write' && command.args[0]?.value === 'rm');
  if (!takesTree || !isFolder(real)) return judged;

  const reached = (file: string): boolean => !skipsHidden || !file.slice(real.length).includes('/.');
  const restricted = (file: string): Rule | undefined => restriction(rules, [file], writing, zones.folders);
  const search = (wanted: (file: string) => unknown) => {
    const { files, complete } = findSecretFiles(
      real,
      MAX_SEARCHED_FOLDERS,
      (file, entry) => !!wanted(file) || (entry.isDirectory() && zones.isSecret(file)),
    );
    return { files: files.filter(reached), complete };
  };
  const hasPathRules = rules.some(
    ({ effect, tool, pattern }) => effect !== 'allow' && pattern && (tool === 'read' || (writing && tool === 'edit')),
  );
  const covered = hasPathRules ? search(restricted).files.filter(restricted) : [];
  // The sandbox hides secret files, but knows nothing of rules.
  const unhidden = covered.find((file) => writing || !zones.isSecret(file));
  return {
    ...judged,
    suspected: unhidden ? restricted(unhidden) : undefined,
    suspectedOutside: covered[0] ? restricted(covered[0]) : undefined,
    exposure() {
      if (writing || protection === 'secret') return undefined;
      const { files, complete } = search(() => false);
      if (files[0])
        return `${quoted(command.written)} could read ${shownPath(files[0], zones.folders)}, which may hold secrets.`;
      return complete ? undefined : `${quoted(command.written)} reads too many folders to rule out a secret file.`;
    },
  };
}

export function unknownPath(
  { use, word }: PathUse,
  command: SimpleCommand,
  lineLists: boolean,
  context: CommandContext,
): Finding | undefined {
  const { rules, zones } = context;
  const namesAreListed = lineLists && HANDED_NAME.test(word);
  if (use === 'mention' || (use === 'list' && namesAreListed)) return undefined;
  const writing = use === 'write' || use === 'redirect';
  const subject = quoted(command.written);
  const why = `Which files ${subject} ${writing ? 'writes' : 'reads'} is known only when it runs.`;
  const anyFile = usedPath({ use: 'search', word: '.' }, zones.folders.root, command, context);
  const finding: Finding = { subject, kind: 'read', risk: 'safe', readOnly: !writing, exposure: () => why };
  if (writing) {
    const suspected = strictest(rules, ({ tool }) => tool === 'edit');
    return { ...finding, risk: 'caution', kind: use === 'redirect' ? 'command' : 'read', suspected };
  }
  if (use === 'list') return finding;
  const { suspected, suspectedOutside, exposure } = anyFile ?? {};
  return { ...finding, suspected, suspectedOutside, ...(namesAreListed ? { exposure } : { kind: 'command' }) };
}
