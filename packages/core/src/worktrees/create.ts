import { mkdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, type Tree, UserError } from '@tongs/foundation';
import { isInside, realPath } from '@tongs/foundation/paths';
import { addWorktree } from '@tongs/foundation/project';
import { randomHex } from '@tongs/foundation/random';
import { ownerName } from '@tongs/foundation/storage';
import { Slots } from '@tongs/foundation/waiting';
import type { Recorder } from '../checkpoints/recorder.ts';
import type { Base } from './changes.ts';
import { TreeCopy } from './copy.ts';
import { addBranch, headOf, ignoredIn, refreshIndex, startRepository, tipOf } from './repository.ts';
import { statesOf } from './undo.ts';
import { Worktree } from './worktree.ts';

export interface WorktreeWish {
  /** The conversation that it goes with. */
  sessionId: string;
  /** What is done in it, for listings. */
  title?: string;
  /** For a worktree that a person will see. In a repository it is on the branch `tongs/NAME`. */
  name?: string;
}

/** One copy at a time keeps a core busy. Meanwhile git finishes the one before, whose agent can then start. */
const copying = new Slots(() => 1);

/** A copy of the recorder's tree as it is now, ready to run. */
export async function createWorktree(recorder: Recorder, wish: WorktreeWish, signal: AbortSignal): Promise<Worktree> {
  const { tree: parent, home, userHome, database, env } = recorder.setting;
  if (isInside(realPath(userHome), parent.root))
    throw new UserError(`Cannot make a worktree of ${parent.root}: it is a home directory.`);
  const call = { env, signal };
  await Worktree.sweep(recorder.setting);
  const head = wish.name && (await headOf(parent.root, call));
  const branch = head ? `tongs/${wish.name}` : null;
  if (branch && (await tipOf(branch, parent.root, call)))
    throw new UserError(`The branch ${branch} exists already. Choose another name, or delete it.`);

  const id = randomHex(8);
  const root = join(home, 'worktrees', `${basename(parent.project).replace(/[^\w.-]/g, '_')}-${id}`);
  mkdirSync(root, { recursive: true, mode: 0o700 });
  const { sessionId, title = null, name = null } = wish;
  const tree = database.transaction(() => {
    const made = addWorktree(database, parent, root);
    const columns = 'tree_id, id, session_id, title, name, branch, start, owner, created_at';
    const values = [made.id, id, sessionId, title, name, branch, head || null, ownerName(), Date.now()];
    database.run(`INSERT INTO worktrees (${columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, ...values);
    return made;
  });
  try {
    if (branch && head) await addBranch(tree, parent, branch, head, call);
    const { base, files } = await fill(recorder, tree, signal);
    await (branch ? refreshIndex(root, call) : startRepository(tree, parent, files, call));
    const finish = 'UPDATE worktrees SET base = ?, ready_at = ? WHERE tree_id = ?';
    database.run(finish, JSON.stringify(base), Date.now(), tree.id);
    return Worktree.of(recorder.setting, tree) as Worktree;
  } catch (error) {
    await Worktree.of(recorder.setting, tree)?.remove();
    signal.throwIfAborted();
    throw new UserError(`Cannot make a worktree of ${parent.root}: ${messageOf(error)}`);
  }
}

async function fill(recorder: Recorder, { root }: Tree, signal: AbortSignal): Promise<{ base: Base; files: string[] }> {
  const { tree, home, env } = recorder.setting;
  // The states come first: an edit that slips in before the copy is then on both sides of a merge, and stays.
  const [states, ignored] = await Promise.all([statesOf(recorder, signal), ignoredIn(tree.root, { env, signal })]);
  const copy = new TreeCopy({
    from: tree.root,
    to: root,
    home,
    ignored,
    isCovered: (path) => (states.size ? states.get(path)?.kind === 'folder' : undefined),
    signal,
  });
  await copying.use(signal, () => copy.run());
  return { base: [...copy.stamps].map(([path, stamp]) => [path, stamp, states.get(path)]), files: copy.own };
}
