import { relative } from 'node:path';
import { UserError } from '@tongs/foundation';
import { AuditTrail } from '@tongs/foundation/audit';
import { localTime, shortened } from '@tongs/foundation/text';
import type { Command } from 'commander';
import { wholeNumber } from '../arguments/flags.ts';
import { print, printJson } from '../terminal/print.ts';
import { asListing, printListing, withExamples } from './listing.ts';
import { inWorkspace, namedSession } from './workspace.ts';

const MAX_TITLE = 60;

export function define(command: Command): void {
  asListing(command, ['tongs audit --last 20', 'tongs audit --session 3f2a --json', 'tongs audit verify'])
    .option('--session <id>', 'only this conversation')
    .option('--last <n>', 'only the newest records', wholeNumber)
    .option('--all', 'every project')
    .action(({ last, all }: { last?: number; all?: boolean }) =>
      inWorkspace(command, ({ database, tree, conversations }) => {
        const session = namedSession(command);
        const sessionId = session === undefined ? undefined : conversations.find(session).id;
        printListing(
          command,
          new AuditTrail(database, tree.project).list({ everywhere: all, sessionId, limit: last }),
          {
            TIME: ({ time }) => localTime(Date.parse(time)),
            TOOL: ({ tool }) => tool,
            CALL: ({ title }) => shortened(title, MAX_TITLE),
            DECISION: ({ decision, confined }) => (confined ? `${decision}, confined` : decision),
            BY: ({ by }) => by,
            CHANGED: ({ files, project }) => files.map((file) => relative(project, file)).join(', '),
          },
          'No tool has been called in this project yet.',
        );
      }),
    );

  withExamples(command.command('verify'), ['tongs audit verify'])
    .description('check that no record was changed or removed; exits with 1 if one was')
    .action(() =>
      inWorkspace(command, ({ database, tree }) => {
        const { records, head, problem } = new AuditTrail(database, tree.project).verify();
        if (command.optsWithGlobals().json) printJson({ intact: !problem, records, head, problem }, 2);
        else if (!problem) print(`The audit log is intact. Records: ${records}.${head && ` Last hash: ${head}`}`);
        if (problem) throw new UserError(`The audit log is broken. ${problem}`);
      }),
    );
}
