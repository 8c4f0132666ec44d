// What `tongs undo`, `redo` and `diff` share.
import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { Ledger, loadUndo, ProjectCheckpoints, type Recorder } from '@tongs/core/checkpoints';
import { UserError } from '@tongs/foundation';
import { realPath } from '@tongs/foundation/paths';
import { treeById } from '@tongs/foundation/project';
import type { Workspace } from '@tongs/foundation/settings';
import { type Command, Option } from 'commander';
import { print, printJson } from '../terminal/print.ts';
import { asListing } from './listing.ts';
import { inWorkspace, namedSession } from './workspace.ts';

interface RestoreFlags {
  dryRun?: boolean;
  force?: boolean;
  skipConflicts?: boolean;
  background?: boolean;
  onlyNamed?: boolean;
  json?: boolean;
}

const VOICE = { prefix: 'tongs ', quote: (text: string): string => text };

export function withSession(command: Command, examples: string[]): Command {
  return asListing(command, examples).option('--session <id>', "the conversation (default: this project's latest)");
}

/** Works in the conversation's own tree, wherever tongs was started. */
export function inSession(
  command: Command,
  work: (recorder: Recorder, sessionId: string, running: boolean, workspace: Workspace) => Promise<void>,
): Promise<void> {
  return inWorkspace(command, async (workspace) => {
    const ledger = new Ledger(workspace.database, workspace.tree);
    const stray = pathsGiven(command, workspace).findIndex((path) => !existsSync(path) && !ledger.knows(path));
    if (stray >= 0) command.error(`error: "${command.args[stray]}" is no file here, and none that tongs has changed`);
    const row = workspace.conversations.find(namedSession(command));
    // A conversation may have gone on in this tree, although it is another's.
    const lastHere = ledger.isLastIn(row.id);
    const tree = lastHere ? workspace.tree : treeById(workspace.database, row.treeId);
    if (!existsSync(tree.root)) throw new UserError(`The conversation's folder, ${tree.root}, no longer exists.`);
    const recorder = await new ProjectCheckpoints({ ...workspace, tree }).recorder();
    await work(recorder, row.id, workspace.conversations.isRunning(row), workspace);
  });
}

/** A link that is named is meant itself. */
export const pathsGiven = ({ args }: Command, { cwd }: Workspace): string[] =>
  args.map((path) => resolve(cwd, path)).map((path) => join(realPath(dirname(path)), basename(path)));

export function defineRestore(command: Command, verb: 'undo' | 'redo'): Command {
  return withSession(command, [`tongs ${verb}`, `tongs ${verb} --dry-run`, `tongs ${verb} --session 3fa8`])
    .option('--dry-run', 'list the files, and change nothing')
    .option('--skip-conflicts', 'leave what later edits overlap or cannot be restored, and do the rest')
    .addOption(new Option('--force', 'overwrite later edits that overlap').conflicts('skipConflicts'))
    .action(() =>
      inSession(command, async (recorder, sessionId, running, workspace) => {
        if (running) throw new UserError(`That conversation is running. Stop it or let it finish, then ${verb}.`);
        const { dryRun, force, skipConflicts, background, onlyNamed, json } = command.optsWithGlobals<RestoreFlags>();
        const { ChangeHistory, describeReport, hasFailed, reportRows } = await loadUndo();
        // A signal must not end the process between two files.
        const stop = new AbortController();
        for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM'])
          process.on(signal, () => stop.abort(new UserError('Stopped. Nothing was changed.')));
        const history = new ChangeHistory(recorder, sessionId, stop.signal);
        const paths = pathsGiven(command, workspace);
        const onConflict = force ? 'force' : skipConflicts ? 'skip' : 'stop';
        const report = await history[verb]({ dryRun, background, onlyNamed, onConflict, paths });
        if (json) printJson(reportRows(report), 2);
        if (hasFailed(report)) throw new UserError(describeReport(verb, report, VOICE));
        if (!json) print(describeReport(verb, report, VOICE));
      }),
    );
}
