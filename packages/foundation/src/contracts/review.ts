// What a front end needs to show a change for review.
import type { FileDiff } from './tool.ts';

/**
 * `request` is the last one that changed something. A branch's `base` defaults to the repository's main branch.
 * That of a `pull` request is its number or URL.
 */
export interface ChangeScope {
  scope: 'request' | 'conversation' | 'branch' | 'pull';
  base?: string;
}

export interface ChangedFile extends FileDiff {
  /** Stands for both of its contents, so that a revert acts only on what was seen. */
  version: string;
  /** Why it has no lines to show, such as `binary`. */
  note?: string;
  /** It is a lock file, or a program wrote it. */
  generated?: boolean;
}

export interface Finding {
  path: string;
  /** In the file as it is now. */
  line: number;
  problem: string;
  /** The input or situation in which it goes wrong. */
  failure: string;
}

export interface Changes {
  of: ChangeScope;
  /** The folder that the files' paths start from. */
  root: string;
  files: ChangedFile[];
  /** Why there is nothing to show, or what the last revert did. */
  notice?: string;
  /** These are the first files. Another event follows, with this many more. */
  more?: number;
  /** The command that took place. */
  done?: 'revert' | 'unrevert';
  /** Why these files can be neither reverted nor edited. */
  fixed?: string;
  /** With them, the change comes unasked, from `/review`. */
  findings?: Finding[];
}

export type ReviewCommand =
  /** Answered by a `changes` event, as the other two are. */
  | { type: 'get_changes'; of: ChangeScope }
  /** Puts back one hunk, by its index, or the whole file. */
  | { type: 'revert'; of: ChangeScope; path: string; version: string; hunk?: number }
  /** Reverses the last revert. */
  | { type: 'unrevert'; of: ChangeScope };

/** Takes `--all` and `--branch[=BASE]` out of a command's arguments. Quotes keep a word together. */
export function parseScope(args: string): { of?: ChangeScope; words: string[] } {
  const all = [...args.matchAll(/"([^"]*)"|'([^']*)'|(\S+)/g)].map(([, a, b, c]) => a ?? b ?? c ?? '');
  const words = all.filter((word) => !/^--(all|branch(=.+)?)$/.test(word));
  const flag = all.findLast((word) => !words.includes(word));
  if (!flag) return { words };
  return {
    words,
    of: flag === '--all' ? { scope: 'conversation' } : { scope: 'branch', base: flag.slice(9) || undefined },
  };
}
