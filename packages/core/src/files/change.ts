import { rmSync } from 'node:fs';
import { type FileDiff, type PreparedCall, ToolError, type ToolResult } from '@tongs/foundation';
import { fileDiff, unifiedDiff } from '../diff/index.ts';
import { clipLine } from './clip.ts';
import { keepLineEnds } from './line-ends.ts';
import { saveFile } from './save.ts';
import { binaryTypeOf } from './sniff.ts';
import type { Content, Target } from './target.ts';
import type { FilePorts } from './tools.ts';

const MAX_STORED_LINES = 2000;
const MAX_STORED_WIDTH = 1000;

export interface Change {
  target: Target;
  before: Content | undefined;
  /** Nothing removes the file. */
  text: string | undefined;
  /** The model gave all of the text, so it knows the file afterwards. */
  whole?: boolean;
  /** The content that a moved file comes from, whose encoding and mode it keeps. */
  origin?: Content;
  /** What the model is told. */
  summary: string;
}

/**
 * The part that write, edit and apply_patch share. `plan` works the changes out from what is on disk. It runs
 * for the preview and again after the approval, so that nothing saved in between is overwritten.
 */
export function prepareChanges(title: string, targets: Target[], plan: () => Change[], ports: FilePorts): PreparedCall {
  let previewed: Change[] = [];
  return {
    title,
    access: targets.map(({ path }) => ({ kind: 'write', path })),
    async preview() {
      previewed = plan();
      for (const change of previewed) bytesOf(change);
      const proposed = previewed.length === 1 ? previewed[0]?.text : undefined;
      return { kind: 'diff', files: previewed.map(diffOf), proposed };
    },
    async run({ amended }) {
      const [shown] = previewed;
      return commit(amended !== undefined && shown ? [amend(shown, amended, ports)] : plan());
    },
  };
}

function diffOf({ target, before, origin, text }: Change): FileDiff {
  const diff = fileDiff(target.name, before?.text, text);
  const bytes = (origin ?? before)?.bytes;
  return bytes && binaryTypeOf(bytes) ? { ...diff, added: 0, removed: 0, hunks: [] } : diff;
}

/** A result's diff is stored with the conversation, so a generated file must not go into it whole. */
function abridged(diff: FileDiff): FileDiff {
  let room = MAX_STORED_LINES;
  const hunks = diff.hunks.flatMap((hunk) => {
    const lines = hunk.lines.slice(0, room).map((line) => clipLine(line, MAX_STORED_WIDTH));
    room -= lines.length;
    return lines.length ? { ...hunk, lines } : [];
  });
  return { ...diff, hunks };
}

const bytesOf = ({ target, before, origin, text }: Change): Buffer | undefined =>
  text === undefined ? undefined : target.encode(text, origin ?? before);

function amend(shown: Change, amended: string, { secrets, text: render }: FilePorts): Change {
  const { target, before, text: proposed = '' } = shown;
  if (target.load()?.text !== before?.text) {
    throw new ToolError(
      `${target.name} changed while the user amended your edit, so nothing was written. Read it again.`,
    );
  }
  const text = keepLineEnds(secrets.unmask(amended, proposed), proposed);
  if (text === proposed) return shown;
  const diff = unifiedDiff(fileDiff(target.name, proposed, text));
  return { ...shown, text, summary: render('reminders/amended', { path: target.name, diff }) };
}

/** All or nothing: every text is encoded before the first is written, and a failed write takes the others back. */
function commit(changes: Change[]): ToolResult {
  const encoded = changes.map((change) => ({ ...change, bytes: bytesOf(change) }));
  const done: Change[] = [];
  try {
    for (const change of encoded) {
      const { target, before, bytes, origin } = change;
      if (!bytes) rmSync(target.path);
      else if (!before?.bytes.equals(bytes)) saveFile(target.real, bytes, origin?.mode);
      done.push(change);
    }
  } catch (error) {
    for (const { target, before } of done) {
      if (before) saveFile(target.real, before.bytes, before.mode);
      else rmSync(target.real);
    }
    throw error;
  }
  return {
    text: changes.map(({ summary }) => summary).join('\n'),
    details: { kind: 'diff', files: changes.map(diffOf).map(abridged) },
    originals: new Map(changes.map(({ target, before }) => [target.path, before?.text])),
    onDelivered() {
      for (const { target, before, bytes, whole } of encoded) {
        const known = whole || (before && target.seen.status(before.bytes) === 'whole');
        if (bytes && known) target.seen.record(bytes, 0, 'end');
      }
    },
  };
}
