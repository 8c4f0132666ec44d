import { dirname, relative, resolve } from 'node:path';
import { messageOf, type Uncovered } from '@tongs/foundation';
import { isInside, isRaw, realPath } from '@tongs/foundation/paths';
import { RebuildableAnswers } from './coverage.ts';
import { IgnoreRules } from './ignore.ts';
import { Loan } from './loan.ts';
import type { RecorderSetting } from './recorder.ts';
import { SavedTree } from './saved-tree.ts';
import { TreeTooLarge } from './scan.ts';
import { type Change, inodeOf, isDotGit, type State } from './state.ts';
import type { BlobStore } from './store.ts';
import type { LookOptions, TimedChange, Tree } from './tree.ts';
import { FolderWatch } from './watch.ts';

const MAX_SCAN_BYTES = 500 * 2 ** 20;
/** Each is a mount in the sandbox. Past this many, their folders stand for them. */
const MAX_UNCOVERED = 200;

/** The sandbox cannot be told a name that is not UTF-8, so the folder above stands for it. */
function mountable(gap: Uncovered): Uncovered {
  const why = 'it holds something too large to keep a copy of, under a name that is not UTF-8';
  return isRaw(gap.path) ? mountable({ path: dirname(gap.path), why }) : gap;
}

/** Looks at the tree, and knows from the last look what undo cannot cover. */
export class Lookout {
  readonly watch: FolderWatch;
  readonly loan: Loan;
  readonly #setting: RecorderSetting;
  readonly #saved: SavedTree;
  readonly #answers: RebuildableAnswers;
  /** The inodes of what is not covered, but was made or overwritten by this request, which can do it no more harm. */
  readonly #own = new Set<number>();
  readonly #givenUp = new Set<string>();
  #tree: Tree | undefined;
  #failure: { why: string; lasting: boolean } | undefined;

  constructor(setting: RecorderSetting, store: BlobStore, key: string, cap: number) {
    const { tree, home, userHome, env, database } = setting;
    const { root } = tree;
    this.#setting = setting;
    this.watch = new FolderWatch(root);
    this.loan = new Loan(root, store, env);
    this.#answers = new RebuildableAnswers(database, tree.project);
    const rules = new IgnoreRules(root, store.path, env);
    const maxBytes = Math.min(MAX_SCAN_BYTES, cap / 2);
    this.#saved = new SavedTree(
      database,
      { root, home, store, rules, watch: this.watch, loan: this.loan, maxBytes },
      key,
    );
    if (isInside(realPath(userHome), root)) this.#fail('it is a home directory', true);
  }

  get hasLooked(): boolean {
    return !!(this.#tree ?? this.#failure);
  }

  get wentByEvents(): boolean {
    return !!this.#tree?.wentByEvents;
  }

  /** Call it during a turn. `record` gets what it found, with what was found `beside` it. Returns why it failed. */
  async look(
    options: LookOptions & { beside?: Promise<TimedChange[]>; onFiles?(changes: TimedChange[]): void },
    record: (changes: TimedChange[]) => void,
  ): Promise<string | undefined> {
    if (this.#failure?.lasting) return this.#failure.why;
    try {
      const scan = async (tree: Tree) => {
        const files = tree.scan({ ...options, added: options.mayReview ? this.added() : undefined });
        const [found, beside = []] = await Promise.all([files, options.beside, files.then(options.onFiles)]);
        return [...found, ...beside];
      };
      this.#tree = await this.#saved.use(scan, record);
      this.#failure = undefined;
    } catch (error) {
      if (options.signal?.aborted) return messageOf(error);
      this.#fail(messageOf(error), error instanceof TreeTooLarge);
    }
    return this.#failure?.why;
  }

  /** The folders outside the tree that count as part of it. Nothing for a tongs that runs no commands. */
  added(): string[] | undefined {
    const all = this.#setting.addedFolders?.();
    const others = (path: string): string[] => [
      this.#setting.tree.root,
      ...(all ?? []).filter((each) => each !== path),
    ];
    return (
      all && [...new Set(all)].filter((path) => path !== '/' && !others(path).some((folder) => isInside(path, folder)))
    );
  }

  states(): [path: string, state: State][] {
    return this.#tree?.states() ?? [];
  }

  /** The folders that hold a `.git`: empty for the root, else with a final slash. */
  repositories(): string[] {
    return this.#tree?.notable().flatMap(([path]) => (isDotGit(path) ? path.slice(0, -'.git'.length) : [])) ?? [];
  }

  histories(): string[] {
    return this.repositories().map((folder) => resolve(this.#setting.tree.root, folder, '.git'));
  }

  /** What a command could destroy for good. */
  uncovered(): Uncovered[] {
    const { root } = this.#setting.tree;
    let found = this.#failure
      ? [{ path: '.', why: this.#failure.why }]
      : (this.#tree?.notable() ?? []).flatMap(([path, { inode, state }]) =>
          state.kind === 'uncovered' && (inode || isRaw(path)) && !state.rebuildable && !this.#own.has(inode)
            ? mountable({ path, why: state.why })
            : [],
        );
    if (!found.length) return [];
    const answered = [...[...this.#answers.all()].map((path) => resolve(root, path)), ...this.#givenUp];
    found = found.filter(({ path }) => !answered.some((folder) => isInside(resolve(root, path), folder)));
    while (found.length > MAX_UNCOVERED) {
      const depthOf = ({ path }: Uncovered): number => path.split('/').length;
      const deepest = found.reduce((most, each) => Math.max(most, depthOf(each)), 0);
      const why = 'it holds many files that are too large to keep a copy of';
      const raised = found.map((each) => (depthOf(each) === deepest ? { path: dirname(each.path), why } : each));
      found = [...new Map(raised.map((each) => [each.path, each])).values()];
    }
    return found.map(({ path, why }) => ({ path: resolve(root, path), why }));
  }

  /** The user lets commands change a path without undo: for this request, or for good since it can be rebuilt. */
  giveUp(path: string, rebuildable: boolean): void {
    if (rebuildable) this.#answers.add(relative(this.#setting.tree.root, path) || '.');
    else this.#givenUp.add(path);
  }

  /** Whether the user has said that this path in the tree can be rebuilt. */
  rebuildable(): (path: string) => boolean {
    const { root } = this.#setting.tree;
    const answered = [...this.#answers.all()].map((path) => resolve(root, path));
    return (path) => answered.some((folder) => isInside(resolve(root, path), folder));
  }

  startRequest(): void {
    this.#own.clear();
    this.#givenUp.clear();
  }

  noteOwn(changes: Change[]): void {
    const earlier = new Set(changes.map(({ before }) => inodeOf(before)));
    for (const { before, after } of changes) {
      if (before?.kind !== 'uncovered' && !earlier.has(inodeOf(after))) this.#own.add(inodeOf(after));
    }
  }

  #fail(reason: string, lasting: boolean): void {
    this.#failure = {
      why: `no snapshot of this folder could be taken, as ${reason.replace(/\.?(\n.*)?$/s, '')}`,
      lasting,
    };
    if (lasting) this.watch.close();
  }
}
