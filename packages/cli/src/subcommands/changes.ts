// What `tongs undo`, `redo` and `diff` share.
import { existsSync } from 'node:fs';
import { recorderFor } from '@tongs/agent';
import { loadUndo, type Recorder } from '@tongs/core/checkpoints';
import { UserError } from '@tongs/foundation';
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
  json?: boolean;
}

export const VOICE = { prefix: 'tongs ', quote: (text: string): string => text };

export function withSession(command: Command, examples: string[]): Command {
  return asListing(command, examples).option('--session <id>', "the conversation (default: this project's latest)");
}

/** Works in the conversation's own project, wherever tongs was started. */
export function inSession(
  command: Command,
  work: (recorder: Recorder, sessionId: string, running: boolean, workspace: Workspace) => Promise<void>,
): Promise<void> {
  return inWorkspace(command, async (workspace) => {
    const row = workspace.conversations.find(namedSession(command));
    // A project that was renamed still has its old path in the row.
    const root = workspace.conversations.list().some(({ id }) => id === row.id) ? workspace.root : row.project;
    if (!existsSync(root)) throw new UserError(`The conversation's folder, ${root}, no longer exists.`);
    await work(await recorderFor(workspace, root), row.id, workspace.conversations.isRunning(row), workspace);
  });
}

export function defineRestore(command: Command, verb: 'undo' | 'redo'): Command {
  return withSession(command, [`tongs ${verb}`, `tongs ${verb} --dry-run`, `tongs ${verb} --session 3fa8`])
    .option('--dry-run', 'list the files, and change nothing')
    .option('--skip-conflicts', 'leave the files in which later edits overlap, and do the rest')
    .addOption(new Option('--force', 'overwrite later edits that overlap').conflicts('skipConflicts'))
    .action(() =>
      inSession(command, async (recorder, sessionId, running) => {
        if (running) throw new UserError(`That conversation is running. Stop it or let it finish, then ${verb}.`);
        const { dryRun, force, skipConflicts, background, json } = command.optsWithGlobals<RestoreFlags>();
        const { ChangeHistory, describeReport, reportRows } = await loadUndo();
        const history = new ChangeHistory(recorder, sessionId, new AbortController().signal);
        const onConflict = force ? 'force' : skipConflicts ? 'skip' : 'stop';
        const report = await history[verb]({ dryRun, background, onConflict });
        if (json) printJson(reportRows(report), 2);
        if (report.outcome === 'blocked') throw new UserError(describeReport(verb, report, VOICE));
        if (!json) print(describeReport(verb, report, VOICE));
      }),
    );
}
