const MAX_SECRET_LENGTH = 4096;

/** The start of a line. It ends between words where it can, since half of a secret would not be recognised and masked. */
export function startOf(line: string, length: number): string {
  const start = line.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
  const lastWord = start.slice(-MAX_SECRET_LENGTH).match(/[^\w+/.-]([\w+/.-]*={0,2})$/)?.[1] ?? '';
  return start.slice(0, start.length - lastWord.length);
}

export const clipLine = (line: string, width: number): string =>
  line.length > width ? `${startOf(line, width)}…` : line;
