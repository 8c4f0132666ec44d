// Jupyter's format 4, as far as reading needs it.
import { stripVTControlCharacters } from 'node:util';
import * as z from 'zod';
import { clipLine } from './clip.ts';

const OUTPUT_LINES = 20;
const OUTPUT_WIDTH = 200;

const lines = z.union([z.string(), z.array(z.string()).transform((parts) => parts.join(''))]);
const outputSchema = z.object({
  text: lines.optional(),
  data: z.record(z.string(), lines.catch('')).optional(),
  ename: z.string().optional(),
  evalue: z.string().optional(),
  traceback: z.array(z.string()).optional(),
});
const notebookSchema = z.object({
  nbformat_minor: z.number().catch(0),
  cells: z.array(
    z.object({
      id: z.string().optional(),
      cell_type: z.string(),
      source: lines,
      outputs: z.array(outputSchema.catch({})).catch([]),
    }),
  ),
});

export type Notebook = z.infer<typeof notebookSchema>;

/** Nothing if the text is no notebook, as after a merge conflict. Such a file is read and edited as plain text. */
export function parseNotebook(text: string): Notebook | undefined {
  try {
    return notebookSchema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

/** Before format 4.5, cells have no ids. */
export const cellNames = ({ cells }: Notebook): string[] => cells.map(({ id }, index) => id ?? `cell-${index}`);

export function showNotebook(notebook: Notebook): string {
  const names = cellNames(notebook);
  return notebook.cells
    .flatMap(({ cell_type, source, outputs }, index) => [
      `[${cell_type} cell, id ${names[index]}]`,
      source.replace(/\n$/, ''),
      ...(outputs.length ? ['[output]', inShort(outputs.map(showOutput).join('\n'))] : []),
    ])
    .join('\n');
}

function showOutput({ text, data = {}, ename, evalue, traceback }: z.infer<typeof outputSchema>): string {
  const error = ename && (traceback?.join('\n') || `${ename}: ${evalue}`);
  const words = text ?? error ?? data['text/markdown'] ?? data['text/plain'];
  const unshown = Object.keys(data).flatMap((type) => (!words || type.startsWith('image/') ? `[${type}]` : []));
  return [words?.trimEnd() ?? [], ...unshown].flat().join(' ');
}

function inShort(output: string): string {
  // A progress bar redraws its line.
  const all = output.split(/\r?\n/).map((line) => line.slice(line.lastIndexOf('\r') + 1));
  const left = all.length - OUTPUT_LINES;
  const kept = left > 1 ? all.toSpliced(OUTPUT_LINES / 2, left, `[${left} more lines]`) : all;
  return kept.map((line) => clipLine(stripVTControlCharacters(line), OUTPUT_WIDTH)).join('\n');
}
