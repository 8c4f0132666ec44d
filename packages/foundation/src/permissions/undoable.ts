// Which dangerous commands lose nothing in the sandbox, because undo brings back all that they can change.
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { DISCARDS, type SimpleCommand } from '../commands/index.ts';
import { isInside, realPath, repositoryAround } from '../paths/index.ts';
import { git, recordsOf } from '../processes/index.ts';
import type { CommandContext } from './command-paths.ts';

const MAX_LISTED = 20;
const MAX_COMMITS = 50;
const TIMEOUT_MS = 5000;
const DELETES = /^(?:rm|find|git (?:clean|branch|stash|config))(?: |$)/;

interface Stakes {
  undoable: boolean;
  /** Names the files that a discarding git command puts at stake. */
  sentence: string;
}

/** The user's own uncommitted edits are not given up unasked: nobody may notice in time that they are gone. */
export async function stakesOf(command: SimpleCommand, context: CommandContext): Promise<Stakes> {
  const { tree } = context.zones.folders;
  const files = command.why === DISCARDS ? await uncommitted(command, context) : undefined;
  const names = [...(files?.keys() ?? [])];
  const more = names.length > MAX_LISTED ? ` and ${names.length - MAX_LISTED} more` : '';
  const sentence = names.length ? ` At stake: ${names.slice(0, MAX_LISTED).join(', ')}${more}.` : '';

  const mayLeaveTree = (path: string | undefined): boolean => !path || !isInside(realPath(path), tree.root);
  const targets = [command.cwd, ...command.paths.map(({ path }) => path)];
  if (command.needsHost || (context.writesElsewhere() && targets.some(mayLeaveTree)) || emptiesTree(command, tree.root))
    return { undoable: false, sentence };
  if (DELETES.test(command.args.map(({ value }) => value).join(' '))) return { undoable: true, sentence };
  return { undoable: !!files && (await areAgents(files, context)), sentence };
}

/** Whether the conversation made each file, or found it with a content that has been committed. */
async function areAgents(files: Map<string, string | undefined>, context: CommandContext): Promise<boolean> {
  if (!files.size) return true;
  const own = await context.ownChanges();
  const doubtful = new Map<string, string>();
  for (const [name, committed] of files) {
    const steps = own.get(resolve(context.zones.folders.tree.root, name));
    if (!steps) return false;
    const found = steps[0]?.before;
    if (found && !steps.some(({ before }) => before === committed)) doubtful.set(name, found);
  }
  if (!doubtful.size) return true;
  const paths = [...doubtful.keys()].map((name) => `:(literal)${name}`);
  const history = await ask(
    ['log', `-${MAX_COMMITS}`, '--raw', '--no-abbrev', '--format=', '-z', '--', ...paths],
    context,
  );
  return [...doubtful.values()].every((id) => history?.some((record) => record.includes(id)));
}

const ask = (args: string[], { zones, env }: CommandContext): Promise<string[] | undefined> =>
  git(args, { cwd: zones.folders.tree.root, env, signal: AbortSignal.timeout(TIMEOUT_MS) }).then(
    recordsOf,
    () => undefined,
  );

const emptiesTree = ({ args: [program, ...args], cwd = '/' }: SimpleCommand, root: string): boolean =>
  program?.value === 'rm' &&
  args.some(({ value, glob }) => isInside(root, resolve(cwd, glob && basename(glob) === '*' ? dirname(glob) : value)));

/** Each file with the id of its committed content. Nothing, if git cannot tell. */
async function uncommitted(
  { args, cwd }: SimpleCommand,
  context: CommandContext,
): Promise<Map<string, string | undefined> | undefined> {
  const { root } = context.zones.folders.tree;
  // It runs in the project's own repository only: a nested one's settings may be a confined command's work.
  if (cwd && repositoryAround(cwd)?.top !== repositoryAround(root)?.top) return undefined;
  const [, subcommand, ...rest] = args.map(({ value }) => value);
  const paths = rest
    .map((word) => resolve(cwd ?? root, word))
    .filter((path) => isInside(path, root) && existsSync(path));
  const ignoredToo = rest.some((word) => /^-[a-z]*x/i.test(word));
  const listing =
    subcommand === 'clean'
      ? ['ls-files', '--others', '--directory', ...(ignoredToo ? [] : ['--exclude-standard'])]
      : ['diff', '--raw', '--no-abbrev', '--no-renames', '--relative', '--ignore-submodules', 'HEAD'];
  const records = await ask([...listing, '-z', '--', ...(subcommand === 'reset' ? [] : paths)], context);
  if (!records || subcommand === 'clean') return records && new Map(records.map((name) => [name, undefined]));
  const idIn = (record = ''): string | undefined => /^\S+ \S+ (?!0+ )(\w+)/.exec(record)?.[1];
  return new Map(records.flatMap((name, index) => (index % 2 ? [[name, idIn(records[index - 1])]] : [])));
}
