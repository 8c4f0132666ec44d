import { messageOf, UsageError, UserError } from '@tongs/foundation';
import { runCommandLine } from './arguments/program.ts';
import { printError } from './terminal/print.ts';

runCommandLine(process.argv.slice(2)).then(
  () => process.exit(),
  (error: unknown) => {
    printError(
      error instanceof UserError
        ? `tongs: ${error.message}`
        : `tongs: unexpected error: ${messageOf(error)}\nWith --debug, tongs logs where it happened.`,
    );
    process.exit(error instanceof UsageError ? 2 : 1);
  },
);
