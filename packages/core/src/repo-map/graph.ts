import { familyOf } from './grammars.ts';
import type { IndexedFile } from './indexer.ts';
import { REACH } from './tags.ts';

/** `x.get()` may well mean a library's method, so it says less than an imported name does. */
const METHOD_WEIGHT = 0.15;
const MODULE_MEMBER_WEIGHT = 0.4;

/** Files are numbered in the order of their paths, and definitions file by file. An edge is a place in the four lists. */
export interface Graph {
  /** The number of each file's first definition, and last the count of all. */
  firstDefinition: Int32Array;
  from: Int32Array;
  to: Int32Array;
  definition: Int32Array;
  weight: Float32Array;
}

/** Links each reference to the definition of its name that is nearest in the tree. A common name counts for less. */
export function buildGraph(files: IndexedFile[]): Graph {
  const firstDefinition = new Int32Array(files.length + 1);
  let references = 0;
  files.forEach(({ tags }, file) => {
    firstDefinition[file + 1] = (firstDefinition[file] ?? 0) + tags.defined.length;
    references += tags.used.length + tags.accessed.length;
  });

  const owner = new Int32Array(firstDefinition[files.length] ?? 0);
  const [plain, members] = [new Map<number, number[]>(), new Map<number, number[]>()];
  files.forEach(({ tags }, file) => {
    const first = firstDefinition[file] ?? 0;
    owner.fill(file, first, first + tags.defined.length);
    tags.defined.forEach((id, i) => {
      if (tags.reach[i] === REACH.private) return;
      const table = tags.reach[i] === REACH.public ? plain : members;
      const known = table.get(id);
      if (known) known.push(first + i);
      else table.set(id, [first + i]);
    });
  });

  const [from, to, definition] = [new Int32Array(references), new Int32Array(references), new Int32Array(references)];
  const weight = new Float32Array(references);
  let edges = 0;
  const pathOf = (found: number): string => files[owner[found] ?? 0]?.path ?? '';
  files.forEach(({ path, grammar, tags }, file) => {
    // Scripts mostly import single names, so there `x.join()` seldom means a module's function.
    const throughModule = familyOf(grammar) === 'typescript' ? METHOD_WEIGHT / 4 : MODULE_MEMBER_WEIGHT;
    const link = (candidates: number[] | undefined, strength: number): boolean => {
      if (!candidates) return false;
      // In sorted paths, the longest shared prefix is with one of the two neighbours.
      const next = firstAtOrAbove(candidates, firstDefinition[file] ?? 0);
      const before = candidates[Math.max(next - 1, 0)] ?? 0;
      const after = candidates[next] ?? before;
      const nearest =
        before === after || sharedLength(path, pathOf(before)) >= sharedLength(path, pathOf(after)) ? before : after;
      from[edges] = file;
      to[edges] = owner[nearest] ?? 0;
      definition[edges] = nearest;
      weight[edges++] = strength / candidates.length;
      return true;
    };
    for (const id of tags.used) link(plain.get(id), 1);
    for (const id of tags.accessed) link(members.get(id), METHOD_WEIGHT) || link(plain.get(id), throughModule);
  });
  return {
    firstDefinition,
    from: from.subarray(0, edges),
    to: to.subarray(0, edges),
    definition: definition.subarray(0, edges),
    weight: weight.subarray(0, edges),
  };
}

function firstAtOrAbove(sorted: number[], value: number): number {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a.charCodeAt(length) === b.charCodeAt(length)) length++;
  return length;
}
