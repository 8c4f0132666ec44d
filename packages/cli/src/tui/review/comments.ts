import type { Finding } from '@tongs/foundation';
import { fenced } from '@tongs/foundation/markdown';
import type { DiffLine } from '../code/hunk.ts';

export interface Comment {
  path: string;
  text: string;
  /** The last of its lines in the file as it is now. Absent if it is about the whole file. */
  line?: number;
  /** The lines that it is about, as they were when it was written. */
  quoted: DiffLine[];
  /** It comes from `/review`. */
  found?: boolean;
}

export const commentOn = ({ path, line, problem, failure }: Finding): Comment => ({
  path,
  line,
  text: `${problem}\nFails when: ${failure}`,
  quoted: [],
  found: true,
});

/** Finds a comment's line again. A revert above it keeps its old number, and another scope its new one. */
export function anchor(comment: Comment, lines: DiffLine[]): DiffLine | undefined {
  const last = comment.quoted.at(-1);
  const [place] = lines
    .filter(({ sign, text, before, after }) =>
      last
        ? text === last.text &&
          (sign === '-') === (last.sign === '-') &&
          (before === last.before || after === comment.line)
        : sign !== '-' && after === comment.line,
    )
    .sort((a, b) => Math.abs(a.after - (comment.line ?? 0)) - Math.abs(b.after - (comment.line ?? 0)));
  if (place) Object.assign(comment, { line: place.after, quoted: last ? comment.quoted : [place] });
  return place;
}

/** Such as `12` or `12-15`. */
export function rangeOf({ line, quoted }: Comment): string {
  const above = quoted.slice(0, -1).filter(({ sign }) => sign !== '-').length;
  return line === undefined ? '' : above ? `${line - above}-${line}` : `${line}`;
}

/** All comments as the person's one message. `shown` gives a path as the model would write it. */
export function messageOf(comments: Comment[], shown: (path: string) => string): string {
  const sections = comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || (a.line ?? 0) - (b.line ?? 0))
    .map((comment) => {
      const quote = comment.quoted.map(({ sign, text }) => sign + text.slice(0, 500)).join('\n');
      const place = [shown(comment.path), rangeOf(comment)].filter(Boolean).join(':');
      return [place, quote && fenced(quote, 'diff'), comment.text].filter(Boolean).join('\n');
    });
  return ['My comments on the change:', ...sections].join('\n\n');
}
