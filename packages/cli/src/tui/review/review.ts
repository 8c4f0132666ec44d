import type { ChangedFile, ChangeScope, Changes } from '@tongs/foundation';
import type { Size } from '../../terminal/terminal.ts';
import type { Draft } from '../editor/draft.ts';
import type { Comment } from './comments.ts';
import type { Viewport } from './viewport.ts';

/** What the screen shows. */
export interface Review {
  size: Size;
  scopes: ChangeScope[];
  of: ChangeScope;
  /** Absent while they load. */
  changes?: Changes;
  /** Those of them that pass the filter. */
  files: ChangedFile[];
  view: Viewport;
  /** The other end of the lines that a comment will be about. */
  mark?: number;
  comments: Comment[];
  writing?: { draft: Draft; old?: Comment };
  filter: string;
  filtering?: boolean;
  helping?: boolean;
  /** Shown until the next key. */
  said?: string;
  /** How many reverts can be reversed. */
  reverts: number;
  /** Files have changed since they were loaded. */
  stale?: boolean;
  /** A question waits behind the screen. */
  waiting?: boolean;
}
