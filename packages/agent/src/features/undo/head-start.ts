import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Recorder } from '@tongs/core/checkpoints';
import type { AgentHook } from '@tongs/foundation';
import { readableEntries } from '@tongs/foundation/paths';

const MANY_FILES = 3000;
/** About as many files. */
const LARGE_INDEX_BYTES = 250_000;
const SLOW_REPLY_MS = 200;

/**
 * A project's first snapshot reads every file. It is taken while the person reads the first command's modal,
 * or in a large project, where it takes seconds, as soon as a reply is slow to come.
 */
export function headStartHook(root: string, recorder: () => Promise<Recorder>, lifetime: AbortSignal): AgentHook {
  let started = false;
  let indexBytes: number | undefined;
  let holdsMany: boolean | undefined;
  let slowReply: NodeJS.Timeout | undefined;
  const start = (): void => {
    if (started || lifetime.aborted) return;
    started = true;
    // The command's own snapshot meets any fault again, and reports it.
    recorder()
      .then((opened) => opened.prepare(lifetime))
      .catch(() => {});
  };
  const startIfMany = (): void => {
    holdsMany ??= holdsManyFiles(root);
    if (holdsMany) start();
  };
  return {
    name: 'first-snapshot',
    beforeTurn(_, { scope }) {
      indexBytes ??= gitIndexBytes(root);
      if (indexBytes > LARGE_INDEX_BYTES && scope.mode !== 'plan')
        slowReply ??= setTimeout(start, SLOW_REPLY_MS).unref();
      // A plain folder may be anything, so it is copied ahead only in the modes that are chosen to run commands.
      else if (!indexBytes && (scope.mode === 'auto' || scope.mode === 'bypassPermissions'))
        slowReply ??= setTimeout(startIfMany, SLOW_REPLY_MS).unref();
      return undefined;
    },
    afterTurn() {
      clearTimeout(slowReply);
      slowReply = undefined;
      return undefined;
    },
    onPermission: ({ call }, { scope }) => void (call.name === 'bash' && scope.attended && start()),
  };
}

/** It grows with the number of files, and is known without a walk. */
function gitIndexBytes(root: string): number {
  const path = join(root, '.git/index');
  return existsSync(path) ? statSync(path).size : 0;
}

function holdsManyFiles(root: string): boolean {
  const folders = [root];
  let count = 0;
  for (const folder of folders) {
    for (const entry of readableEntries(folder)) {
      if (++count > MANY_FILES) return true;
      if (entry.isDirectory()) folders.push(join(folder, entry.name));
    }
  }
  return false;
}
