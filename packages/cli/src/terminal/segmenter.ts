// Printable ASCII, Latin letters and the signs that the interface draws: each is one grapheme and one cell.
const NARROW = /^[ -~\u00b7\u00c0-\u024f–—‘’“”•…›←↑→↓─-╿●○◐◓◑◒✓✗]*$/;
// biome-ignore lint/suspicious/noControlCharactersInRegex: styled text has escapes and line feeds
const STYLING = /[\x1b\n]/g;

let unicode: Intl.Segmenter | undefined;

export const isNarrow = (text: string): boolean => NARROW.test(text);

/** `Intl.Segmenter` for graphemes, built only for text that needs it. The bundle gives it to Ink too. */
export const segmenter = {
  segment(text: string): Iterable<{ segment: string; index: number }> {
    if (isNarrow(text.replace(STYLING, ''))) return text.split('').map((segment, index) => ({ segment, index }));
    unicode ??= new Intl.Segmenter();
    return unicode.segment(text);
  },
};
