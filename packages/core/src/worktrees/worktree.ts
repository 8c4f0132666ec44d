import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Tree, UserError } from '@tongs/foundation';
import { onDisk } from '@tongs/foundation/paths';
import { runProgram } from '@tongs/foundation/processes';
import { removeTree, treeById } from '@tongs/foundation/project';
import { type Database, ownerLives, ownerName } from '@tongs/foundation/storage';
import { captureNow } from '../checkpoints/capture.ts';
import { type ChangeDiff, diffOf } from '../checkpoints/diffs.ts';
import type { RequestKey } from '../checkpoints/ledger.ts';
import type { Recorder } from '../checkpoints/recorder.ts';
import { type Change, isShown, oidOf, type Problem } from '../checkpoints/state.ts';
import type { BlobStore } from '../checkpoints/store.ts';
import { type Base, creationOf, type Difference, differenceFrom } from './changes.ts';
import { hasSwept, type Sifted, withoutDiscards } from './discarded.ts';
import { areBuildOutput, commitsOnlyOn, forgetWorktree, keepDetachedCommits } from './repository.ts';
import { mergeInto, withLargeFile } from './undo.ts';

interface Setting {
  database: Database;
  env: NodeJS.ProcessEnv;
  beforeRemoval?(tree: Tree): Promise<unknown> | undefined;
}

interface Row {
  treeId: number;
  id: string;
  sessionId: string;
  title: string | null;
  name: string | null;
  branch: string | null;
  /** The commit that the branch started from. */
  start: string | null;
  /** The process that made it, for as long as it uses it. */
  owner: string | null;
  createdAt: number;
  /** When its copy was complete. */
  readyAt: number | null;
}

export interface Merge {
  merged: string[];
  /** If there is one, nothing was merged. */
  conflicts: Problem[];
  /** What was left out, since a tool makes it again. */
  rebuilt: string[];
  /** What was left out, since it would only have discarded the user's uncommitted work. */
  discarded: string[];
}

const SELECT = `SELECT tree_id AS treeId, w.id, session_id AS sessionId, title, name, branch, start, owner,
                created_at AS createdAt, ready_at AS readyAt FROM worktrees w JOIN trees ON trees.id = tree_id`;

/** A copy of a tree that tongs made, in this process or an earlier one. */
export class Worktree {
  readonly row: Row;
  readonly tree: Tree;
  readonly parent: Tree;
  readonly #setting: Setting;

  private constructor(setting: Setting, row: Row) {
    this.#setting = setting;
    this.row = row;
    this.tree = treeById(setting.database, row.treeId);
    this.parent = this.tree.parent as Tree;
  }

  static #where(setting: Setting, condition: string, value: string | number): Worktree[] {
    const rows = setting.database.all<Row>(`${SELECT} WHERE ${condition} ORDER BY tree_id`, value);
    return rows.map((row) => new Worktree(setting, row));
  }

  static of = (setting: Setting, tree: Pick<Tree, 'id'>): Worktree | undefined =>
    Worktree.#where(setting, 'tree_id = ?', tree.id)[0];

  static inProject = (setting: Setting & { tree: Tree }): Worktree[] =>
    Worktree.#where(setting, 'project = ?', setting.tree.project);

  static all = (setting: Setting): Worktree[] => Worktree.#where(setting, 'tree_id > ?', 0);

  static ofConversation = (setting: Setting, id: string): Worktree[] => Worktree.#where(setting, 'session_id = ?', id);

  /** Removes the project's worktrees that a killed tongs left unfinished, or to a sub-agent that did nothing. */
  static async sweep(setting: Setting & { tree: Tree }): Promise<void> {
    for (const worktree of Worktree.inProject(setting)) {
      const { owner, readyAt, name } = worktree.row;
      if (!owner || ownerLives(owner)) continue;
      if (!readyAt || (!name && !(await worktree.holdsWork()))) await worktree.remove();
      else worktree.release();
    }
  }

  /** Makes this process the one that uses it, unless another one is. */
  claim(): boolean {
    const { database } = this.#setting;
    return database.transaction(() => {
      const owner = Worktree.of(this.#setting, this.tree)?.row.owner;
      if (owner === undefined || (owner !== ownerName() && ownerLives(owner))) return false;
      return Boolean(database.run('UPDATE worktrees SET owner = ? WHERE tree_id = ?', ownerName(), this.tree.id));
    });
  }

  release(): void {
    this.#setting.database.run('UPDATE worktrees SET owner = NULL WHERE tree_id = ?', this.tree.id);
  }

  base(): Base | null {
    const select = 'SELECT base FROM worktrees WHERE tree_id = ?';
    return JSON.parse(this.#setting.database.get<{ base: string | null }>(select, this.tree.id)?.base ?? 'null');
  }

  difference(): Difference {
    const { root } = this.tree;
    const base = this.base();
    if (!base || !existsSync(root)) return { changes: [], histories: [], rebuilt: [] };
    const { createdAt, readyAt } = this.row;
    const found = differenceFrom(base, { root, parentRoot: this.parent.root, createdAt, readyAt: readyAt ?? 0 });
    // A folder that is gone, or half erased, has not deleted the user's files. What was written there is still work.
    return existsSync(join(root, '.git')) ? found : { ...found, changes: found.changes.filter(({ after }) => after) };
  }

  /** The commits that only it has. */
  async commits(): Promise<number> {
    return this.row.branch ? commitsOnlyOn(this.row.branch, this.tree, this.#setting) : 0;
  }

  fileChanges(): Change[] {
    return this.difference().changes.filter(isShown);
  }

  async holdsWork(): Promise<boolean> {
    const { changes, histories } = this.difference();
    return changes.some(isShown) || histories.length > 0 || (await this.commits()) > 0;
  }

  async #sift(changes: Change[]): Promise<Sifted> {
    const { database, env } = this.#setting;
    const { start } = this.row;
    const sifted =
      start && hasSwept(database, this.tree) && (await withoutDiscards(changes, start, this.parent.root, { env }));
    return sifted || { work: changes, discarded: [] };
  }

  /** What a merge would bring. */
  async diffs(store: BlobStore): Promise<ChangeDiff[]> {
    const { work } = await this.#sift(this.fileChanges());
    const changes = work.sort((a, b) => (a.path < b.path ? -1 : 1));
    const stored = await store.load(changes.flatMap(({ before }) => oidOf(before) ?? []));
    return changes.map(({ path, before }) => {
      const { state: after, bytes } = captureNow(join(this.tree.root, path));
      const sides: [string | undefined, Buffer | undefined][] = [
        [oidOf(before), stored.get(oidOf(before) ?? '')],
        [oidOf(after), bytes],
      ];
      return diffOf({ path, before, after }, new Map(sides.filter((side): side is [string, Buffer] => !!side[1])));
    });
  }

  /** A file whose lines are not shown, such as a binary one, counts as one line. */
  async lines(store: BlobStore): Promise<{ files: number; added: number; removed: number }> {
    const diffs = await this.diffs(store);
    const added = diffs.reduce((sum, { added, hunks }) => sum + (hunks.length ? added : 1), 0);
    return { files: diffs.length, added, removed: diffs.reduce((sum, { removed }) => sum + removed, 0) };
  }

  /** Brings its changes into the parent, three-way, as a part of the request `key`. `recorder` is the parent's. */
  merge(recorder: Recorder, key: RequestKey, signal: AbortSignal, alongside?: () => void): Promise<Merge> {
    if (!existsSync(this.parent.root)) throw new UserError(`Cannot merge: ${this.parent.root} no longer exists.`);
    return recorder.inTurn(signal, async (turn) => {
      const how = { turn, key, signal, alongside };
      const { changes: found, histories, rebuilt } = this.difference();
      const { work, discarded } = await this.#sift(found);
      const changes = [...work, ...histories.flatMap((path) => creationOf(this.tree.root, path))].map((change) =>
        withLargeFile(change, this.tree.root, recorder.store),
      );
      const files = changes.filter(({ after }) => after?.kind === 'file').map(({ path }) => join(this.tree.root, path));
      function* contents(): Iterable<Buffer> {
        for (const file of files) yield readFileSync(onDisk(file));
      }
      await recorder.store.putAll(contents(), files.length, signal);
      const whole = await mergeInto(recorder, changes, how);
      const clashing = whole.conflicts.map(({ path }) => path);
      if (!clashing.length || !(await areBuildOutput(clashing, this.tree.root, this.#setting)))
        return { ...whole, rebuilt, discarded };
      const rest = changes.filter(({ path }) => !clashing.includes(path));
      return { ...(await mergeInto(recorder, rest, how)), rebuilt: [...rebuilt, ...clashing], discarded };
    });
  }

  /** From here on it holds no work, so that after a kill it is swept and never merged. */
  retire(): void {
    const sql = 'UPDATE worktrees SET base = NULL, ready_at = NULL, owner = ? WHERE tree_id = ?';
    this.#setting.database.run(sql, ownerName(), this.tree.id);
  }

  /** Its branch goes too, unless `keepBranch`. */
  async remove({ keepBranch = false } = {}): Promise<void> {
    if (this.row.readyAt) await this.#setting.beforeRemoval?.(this.tree);
    const { database, env } = this.#setting;
    const { root, id } = this.tree;
    const { branch } = this.row;
    if (branch && keepBranch) await keepDetachedCommits(branch, this.tree, this.#setting);
    database.transaction(() => {
      this.retire();
      database.run('UPDATE trees SET parent_id = ? WHERE parent_id = ?', this.parent.id, id);
    });
    // A third of the time of Node's own. Go's module cache, for one, makes its folders read-only.
    const erase = '/bin/rm -rf "$0" 2>/dev/null || { /bin/chmod -R u+rwX "$0"; /bin/rm -rf "$0"; }';
    const { code, stderr } = await runProgram('/bin/sh', ['-c', erase, root], { cwd: '/', env });
    if (code !== 0) throw new UserError(`Cannot remove ${root}: ${stderr.trim()}`);
    if (branch) await forgetWorktree(this.tree, keepBranch ? undefined : branch, this.#setting);
    removeTree(database, this.tree);
  }
}

/**
 * For a conversation that was deleted. The unmerged work of a job or of `-w` is only dropped on request.
 * Resolves to the words that say what stays.
 */
export async function dropWorktreesOf(setting: Setting, sessionId: string): Promise<string[]> {
  const kept: string[] = [];
  for (const worktree of Worktree.ofConversation(setting, sessionId)) {
    const { id, name } = worktree.row;
    if (name && (await worktree.holdsWork()))
      kept.push(`Its unmerged work stays. Use \`tongs jobs merge ${id}\` or \`tongs jobs drop ${id}\`.`);
    else if (worktree.claim()) await worktree.remove();
  }
  return kept;
}
