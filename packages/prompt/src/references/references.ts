import { resolve } from 'node:path';
import { expandHome, statOf } from '@tongs/foundation/paths';

export interface Reference {
  /** Absolute. */
  path: string;
  isFolder: boolean;
  lines?: { first: number; last: number };
}

export interface Folders {
  cwd: string;
  userHome: string;
}

const CODE = /^[ \t]*(```|~~~).*?(?:^[ \t]*\1|(?!.))|`[^`\n]*`/gms;
const REFERENCE = /(?<=^|[\s([])@(?:"([^"\n]+)"|((?:\\ |\S){1,4096}))/g;
const LINES = /^(.+?)(?::|#L)(\d+)(?:-L?(\d+))?$/;
const SENTENCE_END = /(?:['’]s)?[.,;:!?)\]'"。、]{0,4}$/;

/** The `@path`s of a text that name something on disk. Code is skipped, and so are `@types/node` and addresses. */
export function findReferences(text: string, from: Folders): Reference[] {
  if (!text.includes('@')) return [];
  const written = [...text.replace(CODE, ' ').matchAll(REFERENCE)].map(
    ([, quoted, bare = '']) => quoted ?? bare.replaceAll('\\ ', ' '),
  );
  const found = [...new Set(written)].flatMap((name) => {
    const trimmed = name.replace(SENTENCE_END, '');
    const [, file = '', first, last = first] = trimmed.match(LINES) ?? [];
    const lines = { first: Number(first), last: Number(last) };
    return locate(name, from) ?? locate(trimmed, from) ?? locate(file, from, lines) ?? [];
  });
  return [...new Map(found.map((reference) => [JSON.stringify(reference), reference])).values()];
}

function locate(name: string, from: Folders, lines?: Reference['lines']): Reference | undefined {
  const path = resolvePath(name, from);
  // `@.` and `@/` are punctuation.
  const stats = /[^./~]/.test(name) ? statOf(path) : undefined;
  return stats && { path, isFolder: stats.isDirectory(), lines };
}

export function resolvePath(name: string, { cwd, userHome }: Folders): string {
  return resolve(cwd, expandHome(name, userHome));
}
