const MAX_CHARACTERS = 30_000;

/** One page of result lines, with the way to the next. */
export function listing(lines: string[], offset: number, limit: number, complete = true): string {
  let room = MAX_CHARACTERS;
  const shown = lines.slice(offset, offset + limit).filter((line) => {
    room -= line.length + 1;
    return room >= 0;
  });
  const next = offset + shown.length;
  if (!shown.length) return `There are only ${lines.length} results, so offset ${offset} is past their end.`;
  if (next === lines.length && complete) return shown.join('\n');
  const advice = complete
    ? `of ${lines.length}. Narrow the search, or continue with offset=${next}`
    : `of more than ${lines.length}; the search was stopped there. Narrow it`;
  return `${shown.join('\n')}\n[Results ${offset + 1}-${next} ${advice}.]`;
}
