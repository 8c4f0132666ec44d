import { posix } from 'node:path';

interface Touching {
  id: string;
  dependsOn: string[];
  reads: string[];
  writes: string[];
}

/** A pattern counts as the folder before its first wildcard. The project itself is the empty string. */
const asPrefix = (path: string): string => posix.normalize(`/${path.replace(/(?<=^|\/)[^/]*[*?{].*$/s, '')}/`).slice(1);

interface Paths {
  prefixes: string[];
  /** Those, and the folders above them. */
  reached: Set<string>;
}

function pathsOf(paths: string[]): Paths {
  const prefixes = paths.map(asPrefix);
  const upTo = (prefix: string): string[] => [...prefix.matchAll(/\//g)].map(({ index }) => prefix.slice(0, index + 1));
  return { prefixes, reached: new Set(prefixes.flatMap((prefix) => ['', ...upTo(prefix)])) };
}

const covers = ({ prefixes }: Paths, { reached }: Paths): boolean => prefixes.some((prefix) => reached.has(prefix));
const overlap = (some: Paths, others: Paths): boolean => covers(some, others) || covers(others, some);

/** Tells whether a path is among these files, folders and patterns. */
export function coveredBy(paths: string[]): (path: string) => boolean {
  const { prefixes } = pathsOf(paths);
  return (path) => prefixes.some((prefix) => `${path}/`.startsWith(prefix));
}

/**
 * Orders the nodes that touch the same files, where one of them writes. They keep the order of the list,
 * except that a file that does not `exist` yet is written before it is read. It never makes a circle.
 */
export function inferDependencies<Node extends Touching>(nodes: Node[], exists: (path: string) => boolean): Node[] {
  const linked = nodes.map((node) => ({
    node: { ...node, dependsOn: [...node.dependsOn] },
    reads: pathsOf(node.reads),
    missing: pathsOf(node.reads.filter((path) => !exists(asPrefix(path).slice(0, -1)))),
    writes: pathsOf(node.writes),
  }));
  const byId = new Map(linked.map(({ node }) => [node.id, node]));
  const waitsFor = (node: Touching, other: string, seen = new Set<string>()): boolean =>
    node.dependsOn.some((id) => id === other || (!seen.has(id) && waitsFor(byId.get(id) as Node, other, seen.add(id))));
  const order = (first: Node, then: Node): void => {
    if (!waitsFor(then, first.id) && !waitsFor(first, then.id)) then.dependsOn.push(first.id);
  };

  for (const [index, later] of linked.entries()) {
    // Nearest first, so that a chain needs no link from its end to its start.
    for (const earlier of linked.slice(0, index).reverse()) {
      if (overlap(earlier.writes, later.reads) || overlap(earlier.writes, later.writes))
        order(earlier.node, later.node);
      else if (overlap(later.writes, earlier.missing)) order(later.node, earlier.node);
      else if (overlap(later.writes, earlier.reads)) order(earlier.node, later.node);
    }
  }
  return linked.map(({ node }) => node);
}
