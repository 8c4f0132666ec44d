// A commit's approval, whose files can be unticked and whose message can be edited.
import type { Question } from '@tongs/foundation';
import { reveal } from '../../terminal/inert.ts';
import type { Key } from '../../terminal/keys.ts';
import { clamp, truncate, wrapWords } from '../../terminal/layout.ts';
import { bold, colour } from '../../terminal/style.ts';
import type { Dialog } from './state.ts';

export const commitOf = (question: Question) =>
  question.kind === 'permission' && question.preview?.kind === 'text' ? question.preview.commit : undefined;

/** One row for each file, so that its index is its row; then the notes and the message. */
export function commitLines({ question, commit: { file, without, message } }: Dialog, columns: number): string[] {
  const { files = [], notes = [], message: proposed = '' } = commitOf(question) ?? {};
  const rows = files.map(({ value, label, detail }, index) => {
    const out = without.includes(value);
    const name = `[${out ? ' ' : 'x'}] ${reveal(label).replaceAll('\n', '\\n')}`;
    const row = index === file ? bold(colour.accent(`› ${name}`)) : `  ${out ? colour.muted(name) : name}`;
    return truncate(detail ? `${row}  ${colour.warn(reveal(detail))}` : row, columns);
  });
  const warnings = without.length && without.length === files.length ? [...notes, 'Tick at least one file.'] : notes;
  return [
    ...rows,
    ...warnings.flatMap((note) => wrapWords(reveal(note), columns).map(colour.warn)),
    '',
    ...reveal(message ?? proposed)
      .split('\n')
      .map((line, y) => (y ? line : bold(line))),
  ];
}

/** The arrows go from the answers on into the files. Returns nothing for any other key. */
export function onFilesKey(
  { question, commit, index, scroll, writing }: Dialog,
  { name, text }: Key,
  { options, bodyRows }: { options: unknown[]; bodyRows: number },
): Partial<Dialog> | undefined {
  const files = commitOf(question)?.files ?? [];
  if (!files.length || writing) return undefined;
  const current = commit.file === undefined ? undefined : files[commit.file]?.value;
  if (current !== undefined && (name === 'enter' || text === ' ')) {
    const others = commit.without.filter((value) => value !== current);
    return { commit: { ...commit, without: others.length < commit.without.length ? others : [...others, current] } };
  }
  if (name !== 'up' && name !== 'down') return undefined;
  const places = files.length + options.length;
  const place = ((commit.file ?? files.length + index) + (name === 'up' ? -1 : 1) + places) % places;
  if (place >= files.length) return { commit: { ...commit, file: undefined }, index: place - files.length };
  return { commit: { ...commit, file: place }, scroll: clamp(scroll, place - bodyRows + 1, place) };
}
