/** The first `length` code units, with no half of a character left at the end. */
export const truncated = (text: string, length: number): string => text.slice(0, length).toWellFormed();

/** A text longer than `length` is cut there, and gains an ellipsis. */
export const shortened = (text: string, length: number): string =>
  text.length > length ? `${truncated(text, length)}…` : text;

export const collapseSpace = (text: string): string => text.replace(/\s+/g, ' ');

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** One word of a POSIX shell. */
export const shellQuote = (text: string): string => `'${text.replaceAll("'", "'\\''")}'`;

export const counted = (amount: number, noun: string): string => `${amount} ${noun}${amount === 1 ? '' : 's'}`;

/** The first few, and how many more there are. */
export const shortList = (items: string[], most = 30): string =>
  items.slice(0, most).join(', ') + (items.length > most ? ` and ${items.length - most} more` : '');

/** To the cent, or to four places below `exactBelow`. */
export const dollars = (usd: number, exactBelow = 0.01): string =>
  `$${usd.toFixed(usd > 0 && usd < exactBelow ? 4 : 2)}`;

/** `YYYY-MM-DD HH:MM` in local time. */
export function localTime(milliseconds: number): string {
  const date = new Date(milliseconds);
  const two = (part: number): string => String(part).padStart(2, '0');
  const day = `${date.getFullYear()}-${two(date.getMonth() + 1)}-${two(date.getDate())}`;
  return `${day} ${two(date.getHours())}:${two(date.getMinutes())}`;
}

/** A program's output, less what differs between two runs that end alike. */
export const withoutTimes = (output: string): string =>
  output.replace(/(?<![\d.])(\d+\.\d+(?![\d%])|\d+ ?m?s\b|\d+:\d\d:\d\d)/g, '');
