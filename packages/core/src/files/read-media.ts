import { readFileSync } from 'node:fs';
import { type HookContext, ToolError, type ToolResult } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import { convert } from '../media/convert.ts';
import { fittingImage } from '../media/images.ts';
import { formatSize, type Location } from './location.ts';
import { binaryTypeOf, imageTypeOf, isCutShort, PDF } from './sniff.ts';
import type { ReadInput } from './tools.ts';

const MAX_BYTES = 100 * 2 ** 20;
const PDF_PAGES = 20;
const MAX_SCANS = 4;

interface Binary extends Location {
  head: Buffer;
  size: number;
  maxCharacters: number;
}

/** An image, the pages of a PDF, or else what kind of file it is. */
export async function readBinary(file: Binary, input: ReadInput, context: HookContext): Promise<ToolResult> {
  const { name, path, head, size } = file;
  const type = binaryTypeOf(head);
  const facts = `${name} is a binary file: ${type}, ${formatSize(size)}.`;
  const mediaType = imageTypeOf(head);
  if (!mediaType && type !== PDF) return { text: facts };
  if (mediaType && !context.scope.model.takesImages) return { text: `${facts} This model cannot view images.` };
  if (size > MAX_BYTES) throw new ToolError(`${facts} It is over the limit of 100 MB.`);
  const bytes = readFileSync(path);
  if (isCutShort(bytes)) return { text: `${facts} It is damaged: its end is missing.` };
  try {
    if (!mediaType) return await readPdf(bytes, input, file.maxCharacters, context);
    const { image, from, to } = await fittingImage(bytes, mediaType, context.signal);
    const scaling = from ? ` Its ${from} pixels are shown as ${to}.` : '';
    return { text: `${name}: ${mediaType}, ${formatSize(size)}.${scaling}`, images: [image] };
  } catch (error) {
    throw error instanceof ToolError ? new ToolError(`${name} (${type}) was not read. ${error.message}`) : error;
  }
}

function rangeOf({ pages, offset, limit = PDF_PAGES }: ReadInput): { first: number; last: number } {
  if (!pages) return { first: offset || 1, last: (offset || 1) + limit - 1 };
  const [, from, dash, to] = String(pages).match(/^\s*(\d+)\s*(?:(-)\s*(\d*))?\s*$/) ?? [];
  const first = Number(from);
  const last = to ? Number(to) : first + (dash ? PDF_PAGES - 1 : 0);
  if (!(first >= 1 && last >= first)) throw new ToolError('Give pages as one page or one range, such as "3" or "3-7".');
  return { first, last };
}

async function readPdf(
  bytes: Buffer,
  input: ReadInput,
  maxCharacters: number,
  { scope, signal }: HookContext,
): Promise<ToolResult> {
  const { first, last } = rangeOf(input);
  const maxScans = scope.model.takesImages ? MAX_SCANS : 0;
  const { total, pages } = await convert({ kind: 'pdf', first, last, maxCharacters, maxScans }, bytes, signal);
  if (!pages.length) throw new ToolError(`It has only ${counted(total, 'page')}.`);
  const sections = pages.flatMap(({ text, scan }, i) => [
    `[Page ${first + i} of ${total}${scan ? ', with its picture attached' : text ? '' : ' holds no text'}]`,
    text,
  ]);
  const next = first + pages.length;
  return {
    text: [...sections, next <= total && `[Continue with offset=${next}, which counts pages.]`]
      .filter(Boolean)
      .join('\n'),
    images: pages.flatMap(({ scan }) => scan ?? []),
  };
}
