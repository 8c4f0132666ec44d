import { splitLines } from '../diff/index.ts';

const indentOf = (line: string): string => line.match(/^[ \t]*/)?.[0] ?? '';

/** Learns from a loose match how the model's indentation differs from the file's, and corrects new lines alike. */
export function indentCorrector(asked: string, actual: string): (line: string) => string {
  const own = splitLines(actual);
  const known = new Map<string, string>();
  for (const [i, line] of splitLines(asked).entries()) {
    if (line.trim() && !known.has(indentOf(line))) known.set(indentOf(line), indentOf(own[i] ?? ''));
  }
  const pairs = [...known].sort(([a], [b]) => a.length - b.length);
  const [shallowest, deepest] = [pairs[0], pairs.at(-1)];
  if (!shallowest || !deepest) return (line) => line;

  // How many of the file's characters stand for one of the model's: a quarter, where four spaces are a tab.
  const spread = deepest[0].length - shallowest[0].length;
  const otherCharacter = deepest[0] && deepest[1] && deepest[0][0] !== deepest[1][0];
  const scale = spread
    ? (deepest[1].length - shallowest[1].length) / spread
    : otherCharacter
      ? deepest[1].length / deepest[0].length
      : 1;

  return (line) => {
    if (!line.trim()) return line;
    const indent = indentOf(line);
    const [from, to] = pairs.findLast(([given]) => given.length <= indent.length) ?? shallowest;
    const character = deepest[1][0] ?? indent[0] ?? ' ';
    // The model indented this line the file's way already.
    if (otherCharacter && indent[0] === character && !known.has(indent)) return line;
    const width = Math.max(0, to.length + Math.round((indent.length - from.length) * scale));
    return to.slice(0, width).padEnd(width, character) + line.slice(indent.length);
  };
}
