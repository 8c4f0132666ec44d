import type { Risk } from '../contracts/guards.ts';

/** A word as the program will get it. Of one that is not `known`, `value` is the source text. */
export interface Arg {
  value: string;
  known: boolean;
  /** The pattern that it was expanded from. */
  glob?: string;
}

/**
 * `list` shows names and sizes, `read` content, and `search` the content of a whole tree. `mention` is an argument
 * of a program that may do anything with it. `redirect` is a write by the shell itself.
 */
export type Use = 'list' | 'read' | 'search' | 'mention' | 'write' | 'redirect';

export interface PathUse {
  use: Use;
  /** As the command spells it. */
  word: string;
  /** Absolute but not normalised, since `link/..` is not `.`. Absent if it is known only when the command runs. */
  path?: string;
  /** The search leaves out names that start with a dot. */
  skipsHidden?: boolean;
}

export interface SimpleCommand {
  /** The program's bare name and its arguments, without global options. */
  args: Arg[];
  /** What an allow rule must match. It keeps whatever could change the command's meaning. */
  text: string;
  /** The command as it was written, which deny and ask rules see too. */
  written: string;
  risk: Risk;
  /** What makes it dangerous or forbidden, as a predicate: `publishes a package`. */
  why?: string;
  /** The words that a rule must hold to name it specifically. */
  signature: string[];
  /** The start that it shares with commands of the same effect, such as `npm test`. */
  stem?: string;
  paths: PathUse[];
  /** It cannot work in the sandbox. */
  needsHost?: boolean;
  /** It is a known program, called plainly, that runs none of the project's scripts. Of git, see also its hooks. */
  standsAlone?: boolean;
  /** It is safe, unless one of the words that are known only at run time turns out to be a flag. */
  safeIfNames?: boolean;
  /** It only starts another command, which is judged in its place. */
  wrapper?: boolean;
  /** Whether what it prints are the names of files, or text of its own making. */
  prints?: 'names' | 'anything';
  /** Where it runs, if that is certain. */
  cwd?: string;
}

export interface Analysis {
  commands: SimpleCommand[];
  /** Why the list of commands may be incomplete. */
  opaque?: string;
}

export interface Place {
  cwd: string;
  root: string;
  userHome: string;
}

export const literal = (value: string): Arg => ({ value, known: true });
export const unknown = (value: string): Arg => ({ value, known: false });

export const spell = (args: Arg[]): string =>
  args.map(({ value, known, glob }) => (known && !glob && /\s|^$/.test(value) ? `"${value}"` : value)).join(' ');
