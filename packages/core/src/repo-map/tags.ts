// What the parser's process and the program say to each other.
import { familyOf, type Grammar } from './grammars.ts';

/** How far a definition can be seen, from the widest. */
export const REACH = { public: 0, member: 1, private: 2 } as const;
export type Reach = (typeof REACH)[keyof typeof REACH];

/** A file as the ranking needs it. Names are compared as numbers, which load and match far faster than text. */
export interface Tags {
  /** The defined names, joined by spaces. The next three lists are in their order. */
  names: string;
  defined: number[];
  reach: Reach[];
  lines: number[];
  /** The references to what the file does not define itself. */
  used: number[];
  accessed: number[];
}

export interface OutlineEntry {
  line: number;
  endLine: number;
  depth: number;
  signature: string;
}

export interface Source {
  grammar: Grammar;
  text: string;
}

export interface Results {
  tags: Tags;
  outline: OutlineEntry[];
}

export interface Job {
  want: keyof Results;
  sources: Source[];
}

/** FNV-1a, cut to the integers that V8 holds unboxed. A collision only adds a false edge to the graph. */
export function nameId(name: string, grammar: Grammar): number {
  const text = `${familyOf(grammar)} ${name}`;
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 2;
}
