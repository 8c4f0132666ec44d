/** Each way of matching beats all later ones, whatever the length of the path. */
const TIER = 10_000;
const GAP = 4;

/** How many characters lie between the query's letters, or -1 if the text lacks them in this order. */
function gaps(query: string, text: string, from: number): number {
  let first = -1;
  let at = from - 1;
  for (let i = 0; i < query.length; i++) {
    at = text.indexOf(query.charAt(i), at + 1);
    if (at < 0) return -1;
    if (first < 0) first = at;
  }
  return at - first + 1 - query.length;
}

function cost(query: string, path: string): number {
  const inPath = gaps(query, path, 0);
  if (inPath < 0) return Number.POSITIVE_INFINITY;
  const name = path.lastIndexOf('/', path.length - 2) + 1;
  if (path.startsWith(query, name)) return path.length - name;
  if (path.includes(query, name) || path.startsWith(query)) return TIER;
  if (path.includes(query)) return 2 * TIER;
  const inName = gaps(query, path, name);
  return inName < 0 ? 4 * TIER + GAP * inPath : 3 * TIER + GAP * inName;
}

/** The indexes of the best matches among lower-case paths, in one pass: a name beats a folder, and short beats long. */
export function bestMatches(query: string, paths: readonly string[], count: number): number[] {
  const best: { index: number; cost: number }[] = [];
  let worst = Number.POSITIVE_INFINITY;
  paths.forEach((path, index) => {
    const found = cost(query, path) + path.length;
    if (found >= worst) return;
    best.splice(best.findLastIndex((other) => other.cost <= found) + 1, 0, { index, cost: found });
    if (best.length > count) best.pop();
    worst = best[count - 1]?.cost ?? worst;
  });
  return best.map(({ index }) => index);
}
