// The review screen. It works from `Changes` alone and does no I/O, so any program that owns a terminal can show it.
import { relative, resolve } from 'node:path';
import type { ChangeScope, Changes, ReviewCommand } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import type { Key } from '../../terminal/keys.ts';
import type { Frame, Point } from '../../terminal/screen.ts';
import type { Size } from '../../terminal/terminal.ts';
import { actionOf } from '../bindings.ts';
import { EMPTY_DRAFT, expand, insert, rewrite } from '../editor/draft.ts';
import { edit } from '../editor/edit.ts';
import { commentOn, messageOf } from './comments.ts';
import { diffRoom, frameOf, rowsAt, type Target } from './frame.ts';
import { commentColumns } from './item-rows.ts';
import { type Item, isChange, itemsOf, linesIn, linesOf } from './items.ts';
import { move, showStop } from './moves.ts';
import type { Review } from './review.ts';
import { Viewport } from './viewport.ts';

const SPLIT_COLUMNS = 140;
const SCOPES: ChangeScope[] = [{ scope: 'request' }, { scope: 'conversation' }, { scope: 'branch' }];

export interface ReviewPorts {
  /** Where the paths in a message start. */
  cwd(): string;
  size(): Size;
  /** Each command is to be answered through `show`. */
  send(command: ReviewCommand): void;
  edit(path: string, line: number): Promise<unknown>;
  /** With all comments as one message, if the person sends them. */
  close(message?: string): void;
}

export class ReviewScreen {
  readonly #ports: ReviewPorts;
  readonly #review: Review;
  /** Files that the person has folded or unfolded. */
  readonly #folded = new Map<string, boolean>();
  /** The next page is coloured between keys, so that turning to it costs none of that. */
  readonly #ahead = setTimeout(() => {
    const { view, size } = this.#review;
    for (let step = 0; step < 2 * size.rows; step++) rowsAt(this.#review, view.top + step);
  }, 5).unref();
  #paths: string[] = [];
  #split: boolean | undefined;
  #isOpen = false;
  /** A command is still unanswered, so what is shown may be about to move. */
  #asked = false;
  #targets: Target[] = [];

  constructor(ports: ReviewPorts) {
    this.#ports = ports;
    const view = new Viewport(
      () => diffRoom(this.#review),
      (index) => rowsAt(this.#review, index).length,
    );
    const of = { scope: 'request' } as const;
    this.#review = { size: ports.size(), scopes: SCOPES, of, files: [], view, comments: [], filter: '', reverts: 0 };
  }

  /** Asks for a change. With `only`, there is no other to switch to. Comments stay from one opening to the next. */
  open(of: ChangeScope, { paths = [], only = false }: { paths?: string[]; only?: boolean } = {}): void {
    const others = only ? [] : SCOPES.map((known) => (known.scope === of.scope ? of : known));
    Object.assign(this.#review, {
      scopes: others.includes(of) ? others : [...others, of],
      filter: '',
      reverts: 0,
      said: undefined,
    });
    this.#paths = paths.map((path) => resolve(this.#ports.cwd(), path));
    this.#isOpen = true;
    this.#load(of);
  }

  show(changes: Changes): void {
    const review = this.#review;
    if (changes.findings) {
      review.comments = [...review.comments.filter(({ found }) => !found), ...changes.findings.map(commentOn)];
      return;
    }
    if (changes.done) review.reverts = Math.max(0, review.reverts + (changes.done === 'revert' ? 1 : -1));
    if (changes.of.scope !== review.of.scope) return;
    const first = !review.changes;
    if (changes.more && !first) return;
    this.#asked = !!changes.more;
    Object.assign(review, { changes, said: changes.notice ?? (first ? undefined : review.said) });
    this.#layOut();
    const { items } = review.view;
    const found = items.findIndex((item) => item.kind === 'comment' && item.comment.found);
    const start = found < 0 ? items.findIndex(isChange) : found;
    if (first && (found >= 0 || start <= review.view.bottom)) showStop(review.view, start);
  }

  /** Nothing moves under the person's cursor, so only an empty screen reloads by itself. */
  filesChanged(): void {
    if (this.#review.changes?.files.length === 0 && !this.#review.reverts) this.#reload();
    else this.#review.stale = true;
  }

  frame(waiting = false): Frame {
    this.#review.waiting = waiting;
    const [size, old] = [this.#ports.size(), this.#review.size];
    this.#review.size = size;
    if (size.columns !== old.columns || size.rows !== old.rows) this.#layOut();
    const { targets, ...frame } = frameOf(this.#review);
    this.#targets = targets;
    this.#ahead.refresh();
    return frame;
  }

  press(key: Key): void {
    const review = this.#review;
    const [first = '', ...rest] = key.name === 'text' ? (key.text ?? '') : '';
    if (review.writing) this.#write(review.writing, key);
    else if (review.filtering) this.#filter(key);
    else if (key.at) this.#click(key.at);
    else {
      this.#act(first || key.name);
      // Keys that came in one read are still separate commands.
      if (rest.length && this.#isOpen) this.press({ name: 'text', text: rest.join('') });
    }
  }

  #act(key: string): void {
    const review = this.#review;
    const { view, scopes, of, helping } = review;
    const item = view.current;
    Object.assign(review, { said: undefined, helping: key === '?' && !helping });
    if (helping || move(view, key)) return;
    const { mark } = review;
    if (key !== 'c' && key !== 'enter') review.mark = undefined;
    const scope = scopes.findIndex((known) => known.scope === of.scope);
    const actions: Record<string, () => unknown> = {
      q: () => this.#close(),
      'ctrl+c': () => this.#close(),
      escape: () => mark === undefined && (review.filter ? this.#filter({ name: 'escape' }) : this.#close()),
      tab: () => this.#load(scopes[(scope + 1) % scopes.length] ?? of),
      'shift+tab': () => this.#load(scopes.at(scope - 1) ?? of),
      r: () => this.#reload(),
      '/': () => Object.assign(review, { filtering: true }),
      w: () => {
        this.#split = !this.#isSplit();
        this.#layOut();
      },
      s: () => this.#sendComments(),
      u: () => review.reverts && this.#change({ type: 'unrevert', of }),
      ...(item && {
        v: () => Object.assign(review, { mark: mark === undefined ? view.cursor : undefined }),
        c: () => this.#startComment(item),
        enter: () => (item.kind === 'file' ? this.#fold(item) : this.#startComment(item)),
        x: () => (item.kind === 'comment' ? this.#drop(item) : item.kind !== 'gap' && this.#revert(item, item.hunk)),
        X: () => this.#revert(item),
        e: () => this.#edit(item),
      }),
    };
    actions[actionOf(key) === 'diff' ? 'q' : key]?.();
  }

  #click({ x, y }: Point): void {
    const { view, scopes, of } = this.#review;
    const target = this.#targets.find((known) => known.y === y && x >= known.from && x < known.to);
    if (!target) return;
    if ('key' in target) this.#act(target.key);
    else if ('scope' in target) this.#load(scopes[target.scope] ?? of);
    else if ('file' in target) view.cursor = view.top = view.items.findIndex(({ file }) => file === target.file);
    else {
      const again = view.cursor === target.item || view.items[target.item]?.kind === 'file';
      view.cursor = target.item;
      if (again) this.#act('enter');
    }
  }

  #close(message?: string): void {
    this.#isOpen = false;
    this.#ports.close(message);
  }

  #load(of: ChangeScope): void {
    Object.assign(this.#review, { of, changes: undefined, mark: undefined });
    this.#layOut();
    this.#reload();
  }

  #reload(): void {
    this.#review.stale = false;
    this.#asked = true;
    this.#ports.send({ type: 'get_changes', of: this.#review.of });
  }

  #revert({ file: { path, version } }: Item, hunk?: number): void {
    this.#change({ type: 'revert', of: this.#review.of, path, version, hunk });
  }

  #change(command: ReviewCommand): void {
    const review = this.#review;
    review.said =
      review.changes?.fixed ?? (this.#asked ? 'Still busy, so that key did nothing.' : 'Waiting for its turn…');
    if (this.#asked || review.changes?.fixed) return;
    this.#asked = true;
    this.#ports.send(command);
  }

  #edit(item: Item): void {
    const { changes } = this.#review;
    const line = item.kind === 'comment' ? item.comment.line : linesOf(item)[0]?.after;
    this.#review.said = changes?.fixed ?? (item.file.change === 'delete' ? 'That file is deleted.' : undefined);
    if (!changes || this.#review.said) return;
    void this.#ports
      .edit(resolve(changes.root, item.file.path), line ?? 1)
      .catch((error) => Object.assign(this.#review, { said: error.message }))
      .finally(() => this.#reload());
  }

  #fold({ file, folded }: Extract<Item, { kind: 'file' }>): void {
    this.#folded.set(file.path, !folded);
    this.#layOut();
  }

  #filter({ name, text = '' }: Key): void {
    const { filter } = this.#review;
    const typed = name === 'backspace' ? [...filter].slice(0, -1).join('') : filter + text;
    const cancels = name === 'escape' || name === 'ctrl+c';
    Object.assign(this.#review, { filter: cancels ? '' : typed, filtering: !cancels && name !== 'enter' });
    this.#layOut();
  }

  #startComment(item: Item): void {
    const { view } = this.#review;
    const old = item.kind === 'comment' ? item.comment : undefined;
    this.#review.writing = { draft: rewrite(EMPTY_DRAFT, old?.text ?? ''), old };
    view.moveTo(view.cursor);
  }

  #write(writing: NonNullable<Review['writing']>, key: Key): void {
    const review = this.#review;
    const { view, mark = view.cursor } = review;
    const { draft, old } = writing;
    if (!['enter', 'escape', 'ctrl+c'].includes(key.name)) {
      const typed = edit(draft, key, commentColumns(review.size.columns - 1)) ?? draft;
      writing.draft = actionOf(key.name) === 'newline' ? insert(draft, '\n') : typed;
      view.moveTo(view.cursor);
      return;
    }
    const text = expand(draft).text.trim();
    const file = view.current?.file;
    const chosen = view.items.slice(Math.min(mark, view.cursor), Math.max(mark, view.cursor) + 1);
    const quoted = linesIn(chosen.filter((item) => item.file === file));
    Object.assign(review, { writing: undefined, mark: undefined });
    if (key.name !== 'enter' || !file) return;
    const comment = { ...(old ?? { path: file.path, line: quoted.at(-1)?.after, quoted }), text };
    review.comments = [...review.comments.filter((other) => other !== old), ...(text ? [comment] : [])];
    this.#layOut();
  }

  #drop({ comment }: Extract<Item, { kind: 'comment' }>): void {
    this.#review.comments.splice(this.#review.comments.indexOf(comment), 1);
    this.#layOut();
  }

  #sendComments(): void {
    const { comments, changes } = this.#review;
    this.#review.said = comments.length ? undefined : 'There are no comments yet. c writes one.';
    if (!comments.length || !changes) return;
    const text = messageOf(comments.splice(0), (path) => relative(this.#ports.cwd(), resolve(changes.root, path)));
    this.#close(text);
  }

  #isSplit(): boolean {
    return this.#split ?? this.#review.size.columns >= SPLIT_COLUMNS;
  }

  #layOut(): void {
    const review = this.#review;
    const { view, changes, comments } = review;
    const filter = review.filter.toLowerCase();
    review.files = (changes?.files ?? []).filter(
      ({ path }) =>
        path.toLowerCase().includes(filter) &&
        (!this.#paths.length || this.#paths.some((wanted) => isInside(resolve(changes?.root ?? '', path), wanted))),
    );
    view.replace(
      review.files.flatMap((file) => {
        const own = comments.filter(({ path }) => path === file.path);
        const folded = this.#folded.get(file.path) ?? (!!file.generated && !own.length);
        return itemsOf(file, own, { split: this.#isSplit(), folded });
      }),
    );
  }
}
