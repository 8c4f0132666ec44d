import { buildGraph, type Graph } from './graph.ts';
import type { IndexedFile } from './indexer.ts';
import { nameId, REACH } from './tags.ts';

const DAMPING = 0.7;
const ITERATIONS = 8;
/** The share of the ranking that follows the focus, if there is one. */
const FOCUS_SHARE = 0.8;
const SECONDARY_WEIGHT = 0.05;
const SECONDARY =
  /(?:^|\/)(?:tests?|__tests__|specs?|bench(?:es|marks?)?|examples?|fixtures|testdata|vendor|third_party|node_modules)\/|[._-](?:test|spec|bench|generated|pb)\.\w+$|(?:^|\/)test_[^/]*$/i;
/** A file that is named after its folder, such as `http/http.go`, is usually where a reader starts. */
const NAMESAKE = /(?:^|\/)([^/]+)\/\1\.\w+$/;
const NAMESAKE_WEIGHT = 1.5;
/** A definition's worth grows with its reach, its references and its size. */
const BY_REACH = [1, 0.25, 0.08];

export interface Focus {
  /** Relative to the mapped folder. */
  paths: string[];
  names: string[];
}

export interface RankedFile {
  path: string;
  score: number;
  /** Its names, the most important first, each with its worth as a share of the best one's. */
  names(limit: number): { name: string; worth: number }[];
}

/** PageRank along the edges, or with `sources` and `targets` swapped, against them. */
function pageRank(sources: Int32Array, targets: Int32Array, weight: Float32Array, start: Float64Array): Float64Array {
  // Starting from 1, a file with only doubtful references passes on little.
  const outgoing = new Float64Array(start.length).fill(1);
  for (let edge = 0; edge < weight.length; edge++) add(outgoing, sources[edge], weight[edge] ?? 0);
  let rank = start;
  for (let round = 0; round < ITERATIONS; round++) {
    const share = rank.map((value, file) => (DAMPING * value) / (outgoing[file] ?? 1));
    rank = start.slice();
    for (let edge = 0; edge < weight.length; edge++)
      add(rank, targets[edge], (share[sources[edge] ?? 0] ?? 0) * (weight[edge] ?? 0));
  }
  return rank;
}

function add(values: Float64Array, index = 0, amount: number): void {
  values[index] = (values[index] ?? 0) + amount;
}

/** The files that are named, and those that define a name. */
function focusedFiles(files: IndexedFile[], { paths, names }: Focus): Set<IndexedFile> {
  const ids = new Set(
    [...new Set(files.map(({ grammar }) => grammar))].flatMap((grammar) => names.map((name) => nameId(name, grammar))),
  );
  const isNamed = (path: string): boolean => paths.some((named) => path === named || path.startsWith(`${named}/`));
  return new Set(
    files.filter(({ path, tags }) => isNamed(path) || (ids.size && tags.defined.some((id) => ids.has(id)))),
  );
}

/**
 * Rank along the references finds what all else builds on, and rank against them what ties the parts together.
 * A reader needs both: by the first alone, a map is a list of error classes and string functions.
 */
export function rankFiles(files: IndexedFile[], focus: Focus): RankedFile[] {
  const graph = buildGraph(files);
  const focused = focusedFiles(files, focus);
  const standing = files.map((file) => (SECONDARY.test(file.path) && !focused.has(file) ? SECONDARY_WEIGHT : 1));
  const pull = (files.length * FOCUS_SHARE) / (1 - FOCUS_SHARE) / focused.size;
  const start = Float64Array.from(files, (file, i) => (standing[i] ?? 1) + (focused.has(file) ? pull : 0));
  const builtOn = pageRank(graph.from, graph.to, graph.weight, start);
  const tying = pageRank(graph.to, graph.from, graph.weight, start);
  const demand = demandFor(graph, start);

  return files.flatMap((file, i) => {
    const { path, tags } = file;
    if (!tags.names) return [];
    const weight = (standing[i] ?? 1) * (NAMESAKE.test(path) ? NAMESAKE_WEIGHT : 1);
    const score = Math.sqrt((builtOn[i] ?? 0) * (tying[i] ?? 0)) * weight;
    const names = (limit: number): ReturnType<RankedFile['names']> => {
      const first = graph.firstDefinition[i] ?? 0;
      const all = tags.names.split(' ').map((name, n) => {
        const visibility = BY_REACH[tags.reach[n] ?? REACH.private] ?? 0;
        const worth = visibility * (1 + (demand[first + n] ?? 0)) * Math.sqrt(tags.lines[n] ?? 1);
        return { name, worth };
      });
      const most = all.reduce((highest, { worth }) => Math.max(highest, worth), 0);
      return all
        .map(({ name, worth }) => ({ name, worth: focus.names.includes(name) ? 2 : worth / most }))
        .sort((a, b) => b.worth - a.worth)
        .slice(0, limit);
    };
    return { path, score, names };
  });
}

/** How much each definition is referred to, counting most the references of the files in focus. */
function demandFor({ firstDefinition, from, definition, weight }: Graph, importance: Float64Array): Float64Array {
  const demand = new Float64Array(firstDefinition.at(-1) ?? 0);
  for (let edge = 0; edge < weight.length; edge++)
    add(demand, definition[edge], (importance[from[edge] ?? 0] ?? 0) * (weight[edge] ?? 0));
  return demand;
}
