import { join } from 'node:path';
import type { ProjectCheckpoints } from '@tongs/core/checkpoints';
import type { AgentHook } from '@tongs/foundation';
import { readableEntries, repositoryAround, statOf } from '@tongs/foundation/paths';

const MANY_FILES = 3000;
/** About as many files. */
const LARGE_INDEX_BYTES = 250_000;
const SLOW_REPLY_MS = 200;
/** By then the request has left. In `auto` a command is likely, and no modal gives time for a look. */
const AUTO_REPLY_MS = 10;

/**
 * A request's first command needs a look at every file. It is taken while the person reads that command's modal,
 * or while the model answers: in `auto`, and in a large project.
 */
export function headStartHook(root: string, checkpoints: ProjectCheckpoints, lifetime: AbortSignal): AgentHook {
  let started = false;
  let confined = false;
  let indexBytes: number | undefined;
  let holdsMany: boolean | undefined;
  let slowReply: NodeJS.Timeout | undefined;
  const start = (): void => {
    if (started || lifetime.aborted) return;
    started = true;
    void checkpoints.prepare(lifetime, { confined });
  };
  const startIfMany = (): void => {
    holdsMany ??= holdsManyFiles(root);
    if (holdsMany) start();
  };
  return {
    name: 'first-snapshot',
    beforeAgent(_, { scope }) {
      if (!scope.parent) started = false;
      return undefined;
    },
    beforeTurn(_, { scope }) {
      confined = scope.mode === 'auto';
      indexBytes ??= gitIndexBytes(root);
      if (indexBytes > (confined ? 0 : LARGE_INDEX_BYTES) && scope.mode !== 'plan')
        slowReply ??= setTimeout(start, confined ? AUTO_REPLY_MS : SLOW_REPLY_MS).unref();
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
  const repository = repositoryAround(root);
  return (repository?.top === root && statOf(join(repository.own, 'index'))?.size) || 0;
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
