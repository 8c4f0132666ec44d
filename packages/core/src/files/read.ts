import { closeSync, createReadStream, openSync, readFileSync, readSync } from 'node:fs';
import type { AgentScope, HookContext, PreparedCall, ToolResult } from '@tongs/foundation';
import { ToolError } from '@tongs/foundation';
import { declaredEncoding, decode } from '@tongs/foundation/files';
import { realPath, shownPath } from '@tongs/foundation/paths';
import { formatSize, isNotebook, type Location, locateExisting, missing, statFile } from './location.ts';
import { type Page, type PageRequest, pageOf } from './page.ts';
import { learnPrivateKeys } from './private-keys.ts';
import { MAX_LOADED_BYTES, SeenFile } from './seen.ts';
import { binaryTypeOf } from './sniff.ts';
import type { FilePorts, ReadInput } from './tools.ts';

const PAGE_LINES = 2000;
const PAGE_CHARACTERS = 48_000;
/** Plots make a notebook large. */
const MAX_NOTEBOOK_BYTES = 64 * 2 ** 20;

export function prepareRead(input: ReadInput, scope: AgentScope, ports: FilePorts): PreparedCall {
  const location = locateExisting(input.file_path, scope, ports.userHome, ports.onHost);
  return {
    title: `Read ${location.name}`,
    access: [{ kind: 'read', path: location.path }],
    run: async ({ signal }) => ({
      ...(await read(location, input, { scope, signal }, ports)),
      details: { kind: 'read', path: location.name },
    }),
  };
}

async function read(
  location: Location,
  input: ReadInput,
  { scope, signal }: HookContext,
  { secrets, text: render }: FilePorts,
): Promise<ToolResult> {
  const { path, name } = location;
  const size = statFile(location)?.size;
  if (size === undefined) throw missing(location);
  const loaded = size <= (isNotebook(location) ? MAX_NOTEBOOK_BYTES : MAX_LOADED_BYTES);
  const bytes = loaded ? readFileSync(path) : headOf(path);
  // In a small window the pipeline would cut the middle out of a full page.
  const maxCharacters = Math.min(
    PAGE_CHARACTERS,
    Math.floor(0.8 * (scope.model.contextWindow - scope.model.maxOutput)),
  );
  if (binaryTypeOf(bytes)) {
    const { readBinary } = await import('./read-media.ts');
    return readBinary({ ...location, head: bytes, size, maxCharacters }, input, { scope, signal });
  }

  const request: PageRequest = {
    firstLine: input.offset || 1,
    column: input.column ?? 1,
    maxLines: input.limit ?? PAGE_LINES,
    maxCharacters,
  };
  const decoded = loaded ? decode(bytes) : undefined;
  const cells = decoded && isNotebook(location) ? await cellsOf(decoded.text) : undefined;
  if (decoded) learnPrivateKeys(cells ?? decoded.text, secrets);
  const page = await pageOf(decoded ? [cells ?? decoded.text] : stream(path, bytes, signal), request);
  if (!page.lines.length && request.firstLine > 1) {
    throw new ToolError(`${name} has only ${page.linesPassed} lines, so offset ${request.firstLine} is past its end.`);
  }

  const notes = [
    !page.lines.length && 'The file is empty.',
    isNotebook(location) &&
      (cells === undefined ? 'It is no valid notebook, so it is shown as text.' : render('reminders/notebook')),
    /\.(png|jpe?g|gif|webp)$/i.test(name) && 'Despite its name, this file is text and not an image.',
    decoded?.encoding.charset === 'latin1' &&
      'This file is not UTF-8. Its bytes are shown as Latin-1, and edits keep them.',
    continuation(page, request.firstLine, size),
  ];
  const text = [
    ...page.lines.map((line, i) => `${request.firstLine + i}\t${line}`),
    ...notes.flatMap((note) => (note ? `[${note}]` : [])),
  ].join('\n');
  const seen = new SeenFile(scope.conversation, shownPath(scope.tree.root, realPath(path)));
  return { text, onDelivered: loaded ? () => seen.record(bytes, page.from, page.to) : undefined };
}

async function cellsOf(json: string): Promise<string | undefined> {
  const { parseNotebook, showNotebook } = await import('./notebook.ts');
  const notebook = parseNotebook(json);
  return notebook && showNotebook(notebook);
}

function continuation({ next }: Page, firstLine: number, size: number): string | undefined {
  if (!next) return undefined;
  const total = `The file has ${formatSize(size)}.`;
  return next.column > 1
    ? `Line ${next.line} is cut short. ${total} Continue with offset=${next.line} column=${next.column}, or skip the line with offset=${next.line + 1}.`
    : `Lines ${firstLine}-${next.line - 1}. ${total} Continue with offset=${next.line}.`;
}

function headOf(path: string): Buffer {
  const head = Buffer.alloc(8192);
  const file = openSync(path, 'r');
  try {
    return head.subarray(0, readSync(file, head));
  } finally {
    closeSync(file);
  }
}

async function* stream(path: string, head: Buffer, signal: AbortSignal): AsyncIterable<string> {
  const { charset, bigEndian } = declaredEncoding(head);
  const decoder = new TextDecoder(charset === 'utf8' ? 'utf-8' : bigEndian ? 'utf-16be' : 'utf-16le');
  for await (const chunk of createReadStream(path, { signal })) yield decoder.decode(chunk, { stream: true });
}
