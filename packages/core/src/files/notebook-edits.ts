// Each change is spliced into the JSON, so that every other byte stays as Jupyter wrote it.
import { ToolError } from '@tongs/foundation';
import { randomHex } from '@tongs/foundation/random';
import { shortList } from '@tongs/foundation/text';
import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { splitLines } from '../diff/index.ts';
import { closestLines } from './closest.ts';
import { lineEndAt, withLf } from './line-ends.ts';
import { findMatches } from './match.ts';
import { cellNames, type Notebook, parseNotebook, showNotebook } from './notebook.ts';
import { applyHunks } from './patch-hunks.ts';
import type { Hunk } from './patch-syntax.ts';
import { type Replaced, replaceIn } from './replace.ts';
import type { EditInput, Replacement } from './tools.ts';

const nodeAt = (json: string, ...path: (string | number)[]): Node =>
  findNodeAtLocation(parseTree(json) as Node, ['cells', ...path]) as Node;

const endOf = ({ offset, length }: Node): number => offset + length;

/** One step of the file's indentation, and the start of a new line at the depth of `node`. */
function layoutAt(json: string, node: Node): { step: string; newLine: string } {
  const step = json.match(/^\s*\{\r?\n([ \t]*)/)?.[1] ?? '';
  const indentation = json.slice(json.lastIndexOf('\n', node.offset) + 1, node.offset).match(/^[ \t]*/)?.[0];
  return { step, newLine: step && lineEndAt(json, node.offset) + indentation };
}

function withValue(json: string, node: Node, value: unknown): string {
  const { step, newLine } = layoutAt(json, node);
  const spelt = JSON.stringify(value, null, step).replaceAll('\n', newLine);
  return json.slice(0, node.offset) + spelt + json.slice(endOf(node));
}

function withSource(json: string, index: number, source: string): string {
  const node = nodeAt(json, index, 'source');
  return withValue(json, node, node.type === 'string' ? source : splitLines(source));
}

function indexOf(notebook: Notebook, cellId: string | undefined): number {
  const names = cellNames(notebook);
  const index = names.indexOf(cellId ?? '');
  const found = index < 0 ? names.findIndex((_, i) => `cell-${i}` === cellId) : index;
  if (found < 0) throw new ToolError(`Give one of these as cell_id: ${shortList(names)}.`);
  return found;
}

/** A replacement in the cells' sources. Text that only the JSON holds, such as metadata, is replaced there. */
export function replaceInNotebook(json: string, edit: Replacement, cellId?: string): Replaced {
  const notebook = parseNotebook(json);
  if (!notebook) return replaceIn(json, edit);
  if (cellId) {
    const index = indexOf(notebook, cellId);
    const replaced = replaceIn(notebook.cells[index]?.source ?? '', edit);
    return { ...replaced, text: withSource(json, index, replaced.text) };
  }
  const wanted = withLf(edit.old_string);
  const found = notebook.cells
    .map(({ source }, index) => ({ source, index, ...findMatches(withLf(source), wanted) }))
    .filter(({ spans }) => spans.length);
  const exact = found.filter(({ ignoring }) => !ignoring);
  const cells = exact.length ? exact : found;
  if (cells.length > 1 && !(edit.replace_all && exact.length)) {
    const names = shortList(cells.map(({ index }) => cellNames(notebook)[index] as string));
    throw new ToolError(`old_string occurs in the cells ${names}. Add lines around it, or set replace_all.`);
  }
  if (!cells.length) return replaceInJson(json, notebook, edit);
  return cells.reduce<Replaced>(
    (done, { source, index }) => {
      const { text, count, ignoring } = replaceIn(source, edit);
      return { text: withSource(done.text, index, text), count: done.count + count, ignoring };
    },
    { text: json, count: 0 },
  );
}

function replaceInJson(json: string, notebook: Notebook, edit: Replacement): Replaced {
  if (!withLf(json).includes(edit.old_string)) {
    const closest = closestLines(showNotebook(notebook), edit.old_string);
    throw new ToolError(`old_string was not found within one cell. The closest lines:\n${closest}`);
  }
  const replaced = replaceIn(json, edit);
  if (!parseNotebook(replaced.text)) throw new ToolError("That would break the notebook's JSON.");
  return replaced;
}

/** Each hunk goes to the one cell that it fits. */
export function patchNotebook(json: string, hunks: Hunk[]): ReturnType<typeof applyHunks> {
  if (!parseNotebook(json)) return applyHunks(json, hunks);
  let patched = { text: json, loose: false };
  for (const [number, hunk] of hunks.entries()) {
    const [fit, another] = (parseNotebook(patched.text) as Notebook).cells.flatMap(({ source }, index) => {
      try {
        return { index, ...applyHunks(source, [hunk]) };
      } catch {
        return [];
      }
    });
    if (!fit || another)
      throw new ToolError(
        `Hunk ${number + 1} fits ${fit ? 'several cells' : 'no cell'}. Give lines of one cell's source.`,
      );
    patched = { text: withSource(patched.text, fit.index, fit.text), loose: patched.loose || fit.loose };
  }
  return patched;
}

/** Replaces, inserts or deletes a whole cell, as Claude Code's NotebookEdit does. */
export function editCell(json: string, { cell_id, new_source, cell_type, edit_mode }: EditInput): string {
  const notebook = parseNotebook(json);
  if (!notebook) throw new ToolError('It is no valid notebook. Change it with old_string and new_string.');
  const index = edit_mode === 'insert' && !cell_id ? -1 : indexOf(notebook, cell_id);
  if (edit_mode === 'delete') return withoutCell(json, index);
  if (new_source === undefined) throw new ToolError('Give new_source.');

  const old = edit_mode === 'insert' ? undefined : notebook.cells[index];
  const type = cell_type ?? old?.cell_type ?? 'code';
  if (type === old?.cell_type) return withSource(json, index, new_source);
  const { attachments, metadata = {} } = old ? JSON.parse(json).cells[index] : { attachments: undefined };
  const cell = {
    ...(type !== 'code' && { attachments }),
    cell_type: type,
    ...(type === 'code' && { execution_count: null }),
    ...(notebook.nbformat_minor >= 5 && { id: old?.id ?? randomHex(8) }),
    metadata,
    ...(type === 'code' && { outputs: [] }),
    source: splitLines(new_source),
  };
  return old ? withValue(json, nodeAt(json, index), cell) : withCellAfter(json, index, cell);
}

function withoutCell(json: string, index: number): string {
  const list = nodeAt(json);
  const [before, cell, after] = [-1, 0, 1].map((step) => list.children?.[index + step]);
  if (cell && before) return json.slice(0, endOf(before)) + json.slice(endOf(cell));
  return cell && after ? json.slice(0, cell.offset) + json.slice(after.offset) : withValue(json, list, []);
}

function withCellAfter(json: string, index: number, cell: object): string {
  const list = nodeAt(json);
  const beside = list.children?.[Math.max(0, index)];
  if (!beside) return withValue(json, list, [cell]);
  const gap = `,${layoutAt(json, beside).newLine}`;
  const [at, filler] = index < 0 ? [beside.offset, `0${gap}`] : [endOf(beside), `${gap}0`];
  const widened = json.slice(0, at) + filler + json.slice(at);
  return withValue(widened, nodeAt(widened, index + 1), cell);
}
