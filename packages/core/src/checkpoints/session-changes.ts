import { resolve } from 'node:path';
import { hashBlob } from '../blob-id/index.ts';
import type { Recorder } from './recorder.ts';
import { isFileChange, netChanges, oidOf, type State } from './state.ts';

/** By absolute path, the git blob ids that the agent took each file from and to. An absent id is an absent file. */
export type SessionChanges = Map<string, { before?: string; after?: string; doubtful?: true }[]>;

const blobOf = (state: State | undefined): string | undefined =>
  state?.kind === 'link' ? hashBlob(Buffer.from(state.target)) : oidOf(state);

/** What a conversation has changed and not undone. A gap between two steps of a file is somebody else's edit. */
export async function sessionChanges(recorder: Recorder, sessionId: string): Promise<SessionChanges> {
  await recorder.idle();
  const { tree } = recorder.setting;
  const changes = recorder.ledger
    .standing(sessionId)
    .flatMap(({ origin, change, treeId }) => (origin === 'agent' && treeId === tree.id ? change : []));
  const steps: SessionChanges = new Map();
  const changed = netChanges(changes);
  for (const change of changes) {
    if (!changed.has(change.path) || !isFileChange(change)) continue;
    const path = resolve(tree.root, change.path);
    steps.set(path, [
      ...(steps.get(path) ?? []),
      { before: blobOf(change.before), after: blobOf(change.after), doubtful: change.doubtful },
    ]);
  }
  // `git rm --cached` deletes a file as far as a commit is concerned.
  for (const [name, net] of changed) {
    const { before, after } = net.at(-1) ?? {};
    const path = resolve(tree.root, name.replace(/(^|\/)\.git\/index\//, '$1'));
    if (name.includes('.git/index/') && before?.kind === 'git' && !after && !steps.has(path))
      steps.set(path, [{ before: before.value.split(' ')[1] }]);
  }
  return steps;
}
