import { writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { mapFor } from '@tongs/agent';
import type { Command } from 'commander';
import { repeated, wholeNumber } from '../arguments/flags.ts';
import { print, printJson } from '../terminal/print.ts';
import { asListing } from './listing.ts';
import { inWorkspace } from './workspace.ts';

const CLEAR_LINE = '\r\x1b[K';

function showProgress(text = ''): void {
  if (isatty(2)) writeSync(2, CLEAR_LINE + text);
}

export function define(command: Command): void {
  const examples = [
    'tongs map',
    'tongs map --tokens 3000 src',
    'tongs map --focus parseConfig',
    'tongs map src/main.py',
  ];
  asListing(command, examples)
    .argument('[path]', 'a folder to map, or a file to outline', '.')
    .option('--tokens <n>', 'the most tokens to print (default: 1000, for an outline 4000)', wholeNumber)
    .option('--focus <path|name>', 'rank toward this file, folder or name; may be repeated', repeated)
    .action((path: string, { tokens, focus = [] }: { tokens?: number; focus?: string[] }) =>
      inWorkspace(command, async (workspace, options) => {
        // An interrupt ends tongs, and the parsers with it.
        const { signal } = new AbortController();
        const request = { tokens, focus, signal, onProgress: showProgress };
        const { text, rows } = await mapFor(workspace, options, path, request).finally(showProgress);
        if (command.optsWithGlobals().json) printJson(rows, 2);
        else print(text);
      }),
    );
}
