import { ToolError } from '@tongs/foundation';
import { withLf } from './line-ends.ts';

export interface Hunk {
  /** Lines to find first, one after the other, such as a class and its method. */
  anchors: string[];
  old: string[];
  new: string[];
  atEnd: boolean;
}

export type Operation =
  | { kind: 'add'; path: string; content: string }
  | { kind: 'delete'; path: string }
  | { kind: 'update'; path: string; moveTo?: string; hunks: Hunk[] };

const HEADER = /^\*\*\* (Add|Delete|Update) File: *(.+?)\s*$/;

const invalid = (problem: string): ToolError => new ToolError(`Invalid patch, so nothing was changed: ${problem}`);

/** Reads the patch format that GPT models are trained on. A fence or here-document around it is ignored. */
export function parsePatch(patch: string): Operation[] {
  const all = withLf(patch).split('\n');
  const begin = all.findIndex((line) => line.trim() === '*** Begin Patch');
  const end = all.findLastIndex((line) => line.trim() === '*** End Patch');
  if (begin < 0 || end < begin) throw invalid('it must start with "*** Begin Patch" and end with "*** End Patch".');

  const sections: { verb: string; path: string; body: string[] }[] = [];
  for (const line of all.slice(begin + 1, end)) {
    const [, verb, path] = line.match(HEADER) ?? [];
    if (verb && path) sections.push({ verb, path, body: [] });
    else if (sections.length) sections.at(-1)?.body.push(line);
    else if (line.trim())
      throw invalid(`expected "*** Add File:", "*** Update File:" or "*** Delete File:" at "${line}".`);
  }
  if (!sections.length) throw invalid('it names no file.');

  return sections.map(({ verb, path, body }): Operation => {
    while (body.at(-1) === '') body.pop();
    if (verb === 'Delete') return { kind: 'delete', path };
    if (verb === 'Add') return { kind: 'add', path, content: body.map(addedLine).join('') };
    const moveTo = body[0]?.match(/^\*\*\* Move to: *(.+?)\s*$/)?.[1];
    const hunks = parseHunks(body.slice(moveTo ? 1 : 0));
    if (!hunks.length && !moveTo) throw invalid(`the update of ${path} has no lines.`);
    return { kind: 'update', path, moveTo, hunks };
  });
}

function addedLine(line: string): string {
  if (line && !line.startsWith('+')) throw invalid(`each line of a new file starts with "+", unlike "${line}".`);
  return `${line.slice(1)}\n`;
}

function parseHunks(body: string[]): Hunk[] {
  const hunks: Hunk[] = [];
  const hasLines = (hunk: Hunk): boolean => hunk.old.length + hunk.new.length > 0;
  for (const line of body) {
    let hunk = hunks.at(-1);
    if (!hunk || (line.startsWith('@@') && hasLines(hunk))) {
      hunk = { anchors: [], old: [], new: [], atEnd: false };
      hunks.push(hunk);
    }
    if (line.startsWith('@@')) {
      // The line numbers of a unified diff are no anchor.
      const anchor = /^@@ -\d/.test(line) ? '' : line.slice(2).trim();
      if (anchor) hunk.anchors.push(anchor);
    } else if (line.trimEnd() === '*** End of File') hunk.atEnd = true;
    else if (/^([ +-]|$)/.test(line)) {
      if (line[0] !== '+') hunk.old.push(line.slice(1));
      if (line[0] !== '-') hunk.new.push(line.slice(1));
    } else throw invalid(`each line of an update starts with a space, "-", "+" or "@@", unlike "${line}".`);
  }
  return hunks.filter(hasLines);
}
