// What a front end needs to show a change for review.
import type { FileDiff } from './tool.ts';

/** `request` is the last one that changed something. A branch's `base` defaults to the repository's main branch. */
export interface ChangeScope {
  scope: 'request' | 'conversation' | 'branch';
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
