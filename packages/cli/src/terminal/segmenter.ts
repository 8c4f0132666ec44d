// Printable ASCII, Latin, Greek and Cyrillic letters, and the signs that the interface draws: each fills one cell.
const NARROW_RANGES = ' -~·À-ɏΑ-ωЀ-ҁ–—‘’“”•…›←↑→↓─-╿●○◐◓◑◒✓✗';
// With kana, ideographs and whole Hangul syllables, and the escapes and line feeds of styled text: none joins another.
const SEPARATE_RANGES = `${NARROW_RANGES}、。ぁ-ゖァ-ー一-鿿가-힣\x1b\n`;

const NARROW = new RegExp(`^[${NARROW_RANGES}]*$`);
const SEPARATE = new RegExp(`^[${SEPARATE_RANGES}]*$`);

interface Segment {
  segment: string;
  index: number;
}

/** All of `Intl.Segments`, since the libraries that get this segmenter may use any of it. */
interface Segments extends Iterable<Segment> {
  containing(index: number): Segment | undefined;
}

/** `Intl.Segmenter` copies its whole input for every segment, so a long text is given to it in slices. */
const SLICE = 256;

let unicode: Intl.Segmenter | undefined;

export const isNarrow = (text: string): boolean => NARROW.test(text);

/** `Intl.Segmenter` for graphemes, built only for text that needs it. The bundle gives it to Ink too. */
export const segmenter = {
  segment(text: string): Segments {
    if (SEPARATE.test(text)) {
      const segments = text.split('').map((segment, index) => ({ segment, index }));
      return Object.assign(segments, { containing: (index: number) => segments[index] });
    }
    unicode ??= new Intl.Segmenter();
    const real = unicode;
    if (text.length <= SLICE) return real.segment(text);
    return {
      [Symbol.iterator]: () => inSlices(real, text),
      containing: (index) => real.segment(text).containing(index),
    };
  },
};

function* inSlices(real: Intl.Segmenter, text: string): Generator<Segment> {
  for (let start = 0, size = SLICE; start < text.length; ) {
    const found = [...real.segment(text.slice(start, start + size))];
    // The last may be half of a character, which belongs to the one before it.
    const whole = start + size < text.length ? found.slice(0, -2) : found;
    for (const { segment } of whole) {
      yield { segment, index: start };
      start += segment.length;
    }
    size = whole.length ? SLICE : size * 2;
  }
}
