import { clamp } from '../../terminal/layout.ts';
import { type Item, linesOf } from './items.ts';

/** Items that stay in view around the cursor. */
const MARGIN = 2;

/** Which items are in view. Only those are ever measured, so the size of the change does not matter. */
export class Viewport {
  items: Item[] = [];
  top = 0;
  cursor = 0;
  readonly #room: () => number;
  readonly #heightOf: (index: number) => number;

  constructor(room: () => number, heightOf: (index: number) => number) {
    this.#room = room;
    this.#heightOf = heightOf;
  }

  get current(): Item | undefined {
    return this.items[this.cursor];
  }

  /** The last item that is in view whole. */
  get bottom(): number {
    let [index, left] = [this.top, this.#room() - this.#pinned(this.top) - this.#heightOf(this.top)];
    while (index + 1 < this.items.length && left >= this.#heightOf(index + 1)) left -= this.#heightOf(++index);
    return index;
  }

  /** Takes new items, and puts the cursor back on its line or on what follows that. */
  replace(items: Item[]): void {
    const passed = this.items.slice(0, this.cursor + 1);
    const was = passed.findLast(({ kind }) => kind === 'file' || kind === 'code');
    const [line] = linesOf(was);
    const heads = items.filter(({ kind }) => kind === 'file');
    const same = heads.find(({ file }) => file.path === was?.file.path);
    const order = passed.filter(({ kind }) => kind === 'file').length;
    const { file } = same ?? heads[Math.min(order, heads.length) - 1] ?? {};
    const follows = (item: Item): boolean =>
      !same || !line || linesOf(item).some((it) => (it.before - line.before || it.after - line.after) >= 0);
    const kept = items.findIndex((item) => item.file === file && follows(item));
    const fromTop = this.cursor - this.top;
    this.items = items;
    this.cursor = Math.max(
      0,
      kept < 0 ? items.findLastIndex((item) => item.file === file && item.kind !== 'gap') : kept,
    );
    this.top = Math.max(0, this.cursor - fromTop);
    this.moveTo(this.cursor);
  }

  /** Moves the cursor, and shows the items up to `through` too if they fit. */
  moveTo(index: number, through = index + MARGIN): void {
    const wanted = this.#within(index);
    const step = wanted < this.cursor || wanted === this.items.length - 1 ? -1 : 1;
    this.cursor = this.items[wanted]?.kind === 'gap' ? wanted + step : wanted;
    const above = this.current?.kind === 'file' ? this.cursor : this.cursor - MARGIN;
    this.top = clamp(
      Math.min(Math.max(this.top, this.#topFor(through)), above),
      this.#topFor(this.cursor),
      this.cursor,
    );
  }

  /** Moves the view, and the cursor only as far as it must. */
  scrollTo(top: number): void {
    this.top = clamp(top, 0, Math.max(this.top, this.#topFor(this.items.length)));
    this.cursor = clamp(this.cursor, this.top, this.bottom);
  }

  turnPage(step: 1 | -1): void {
    const before = this.top;
    this.scrollTo(step > 0 ? Math.max(before + 1, this.bottom) : Math.min(before - 1, this.#topFor(before)));
    if (this.top === before) this.moveTo(step > 0 ? this.items.length : 0);
  }

  #within(index: number): number {
    return clamp(index, 0, this.items.length - 1);
  }

  /** A file's heading stays in the first row. */
  #pinned(top: number): number {
    return Number(this.items[top]?.kind !== 'file');
  }

  /** The first top from which an item is in view whole. */
  #topFor(index: number): number {
    let top = this.#within(index);
    let left = this.#room() - this.#heightOf(top);
    while (top > 0 && left >= this.#heightOf(top - 1) + this.#pinned(top - 1)) left -= this.#heightOf(--top);
    return top;
  }
}
