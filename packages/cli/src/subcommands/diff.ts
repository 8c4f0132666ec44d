import { maskDeep, wireGuards } from '@tongs/agent';
import { loadUndo } from '@tongs/core/checkpoints';
import type { Command } from 'commander';
import { print, printJson } from '../terminal/print.ts';
import { inSession, pathsGiven, withSession } from './changes.ts';

export function define(command: Command): void {
  withSession(command, ['tongs diff', 'tongs diff src', 'tongs diff --all --session 3fa8'])
    .argument('[path...]', 'only these files or folders')
    .option('--all', 'the whole conversation, not only the last request that changed something')
    .option('--dry-run', 'has no effect: diff never changes a file')
    .action(() =>
      inSession(command, async (recorder, sessionId, running, workspace) => {
        const { all = false, json } = command.optsWithGlobals<{ all?: boolean; json?: boolean }>();
        const { ChangeHistory, describeDiff, describeNoDiff } = await loadUndo();
        const { signal } = new AbortController();
        const history = new ChangeHistory(recorder, sessionId, signal);
        const selection = { all, paths: pathsGiven(command, workspace) };
        // Taking a turn also records a command that was under way when tongs was killed.
        const unmasked = await (running
          ? history.diff(selection)
          : recorder.inTurn(signal, () => history.diff(selection)));
        const { secrets, refreshSecrets } = await wireGuards({ workspace, options: {} });
        refreshSecrets();
        const diffs = maskDeep(unmasked, secrets);
        if (json) printJson(diffs, 2);
        else print(diffs.length ? describeDiff(diffs) : describeNoDiff(selection));
      }),
    );
}
