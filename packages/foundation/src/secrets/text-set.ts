const SHORTEST = 6;
/** Any six characters hold a whole triple that starts at a multiple of four. */
const STRIDE = 4;

const tripleAt = (text: string, at: number): number =>
  ((text.charCodeAt(at) << 20) ^ (text.charCodeAt(at + 1) << 10) ^ text.charCodeAt(at + 2)) & 0x3fffffff;

/**
 * Named texts of six characters or more, which are all searched for at once. The time does not grow with their
 * number, as that of a regular expression would, and nothing is compiled when one is added.
 */
export class TextSet {
  readonly names = new Map<string, string>();
  /** For each triple near the start of a text: that text's length times the stride, plus the triple's offset. */
  readonly #places = new Map<number, Set<number>>();

  add(text: string, name: string): void {
    if (text.length < SHORTEST || this.names.has(text)) return;
    this.names.set(text, name);
    for (let offset = 0; offset < STRIDE; offset++) {
      const triple = tripleAt(text, offset);
      this.#places.set(triple, (this.#places.get(triple) ?? new Set<number>()).add(text.length * STRIDE + offset));
    }
  }

  /** Every occurrence, also those that overlap. */
  find(text: string): { name: string; value: string; start: number }[] {
    const found = [];
    const all = this.#places;
    for (let at = all.size ? 0 : text.length; at < text.length - 2; at += STRIDE) {
      const places = all.get(tripleAt(text, at));
      if (!places) continue;
      for (const place of places) {
        const start = at - (place % STRIDE);
        const value = text.slice(start, start + Math.floor(place / STRIDE));
        const name = this.names.get(value);
        if (name !== undefined) found.push({ name, value, start });
      }
    }
    return found;
  }
}
