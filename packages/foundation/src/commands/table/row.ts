import type { Risk } from '../../contracts/guards.ts';
import type { Arg, SimpleCommand, Use } from '../analysis.ts';
import type { Options } from '../options.ts';

type Condition = (options: Options, cwd?: string) => boolean;

/** What is known of some programs. Lists of flags are separated by spaces. */
export interface Row {
  /** Separated by commas, each with its subcommands. */
  names: string;
  risk: Risk;
  why?: string;
  /** What its operands are. Default: `mention`. */
  operands?: Use | 'text';
  /** The first operand is a pattern or a script, unless one of these flags gives that. */
  script?: string;
  /** It reads whole trees: always, or under these flags. */
  recursive?: true | string;
  /** It leaves out hidden files, except under these flags. */
  hiddenFlags?: string;
  /** The flags whose value is text, a file that is read, and a file that is written. */
  valued?: string;
  readFlags?: string;
  writeFlags?: string;
  /** The flags that make it write or run something. */
  unsafeFlags?: string;
  /** It is safe exactly when this holds. */
  safeWhen?(options: Options, args: Arg[]): boolean;
  /** `safeWhen` also judges the words that are known only at run time. Otherwise each could be an unsafe flag. */
  anyWords?: boolean;
  /** Any of the flags, a matching word or the condition makes it dangerous. */
  danger?: { why: string; risk?: Risk; flags?: string; word?: RegExp; when?: Condition; unless?: Condition };
  /** Its paths, where the fields above cannot tell them. */
  uses?(options: Options, args: Arg[]): [Arg, Use][] | undefined;
  /** The trees that it deletes or rewrites. */
  removes?(options: Options, args: Arg[]): Arg[] | undefined;
  /** It cannot work in the sandbox. Default: if it is dangerous. */
  needsHost?: boolean | Condition;
  /** Although it needs the host, it runs the project's scripts, so a rule for it does not let it out of the sandbox. */
  runsProjectCode?: boolean;
  /** An approval is remembered for the exact command only. */
  exact?: boolean;
  prints?: SimpleCommand['prints'];
  /** The tests check that each has the risk that it stands under. */
  examples: Partial<Record<Risk, string[]>>;
}

/** The options that stand between a program and its subcommand. */
export interface GlobalOptions {
  valued: string;
  /** The flags that change the folder. */
  folder?: string;
  /** The flags, and the values of any flag, that change nothing of consequence. */
  plain?: string;
  plainValue?: RegExp;
  /** The values that make a subcommand run something else. */
  redefining?: RegExp;
}

/** `under('git', 'add,mv')` is `git add,git mv`. */
export const under = (programs: string, subcommands: string): string =>
  programs
    .split(',')
    .flatMap((program) => subcommands.split(',').map((subcommand) => `${program} ${subcommand}`))
    .join(',');
