// Turns a symbol's name into the position that a server wants.
import { escapeRegExp } from '@tongs/foundation/text';
import type { Client } from './client.ts';
import { readDocument } from './document.ts';
import { type Position, pathOf, type SymbolInformation, uriOf } from './protocol.ts';

export interface Spot {
  path: string;
  position: Position;
}

interface DocumentSymbol extends Pick<SymbolInformation, 'name' | 'kind'> {
  selectionRange: SymbolInformation['location']['range'];
  children?: DocumentSymbol[];
}

/** `Shape.area` and `Shape::area` give `area` and `Shape`. */
export function splitName(symbol: string): { name: string; container?: string } {
  const [name = '', container] = symbol
    .trim()
    .replace(/\(.*\)$/, '')
    .split(/\.|::/)
    .reverse();
  return { name, container };
}

/** The first whole-word `name` at or after a position, up to the end of `lastLine`. */
export function findWord(
  path: string,
  name: string,
  from: Position,
  lastLine = Number.POSITIVE_INFINITY,
): Spot | undefined {
  const word = new RegExp(`(?<![\\p{L}\\p{N}_$])${escapeRegExp(name)}(?![\\p{L}\\p{N}_$])`, 'gu');
  const lines = readDocument(path)?.split('\n') ?? [];
  for (let line = from.line; line <= Math.min(lastLine, lines.length - 1); line++) {
    word.lastIndex = line === from.line ? from.character : 0;
    const match = word.exec(lines[line] ?? '');
    if (match) return { path, position: { line, character: match.index } };
  }
  return undefined;
}

/** Servers answer with a flat list or with a tree. */
export async function symbolsIn(client: Client, path: string, signal: AbortSignal): Promise<SymbolInformation[]> {
  const uri = uriOf(path);
  const flatten = (symbol: SymbolInformation | DocumentSymbol, containerName?: string): SymbolInformation[] =>
    'location' in symbol
      ? [symbol]
      : [
          { ...symbol, containerName, location: { uri, range: symbol.selectionRange } },
          ...(symbol.children ?? []).flatMap((child) => flatten(child, symbol.name)),
        ];
  const params = { textDocument: { uri } };
  const symbols = await client.ask<(SymbolInformation | DocumentSymbol)[] | null>(
    'textDocument/documentSymbol',
    params,
    signal,
  );
  return (symbols ?? []).flatMap((symbol) => flatten(symbol));
}

/** Where those of `symbols` that have this name spell it. Those in the named container are preferred. */
export function declarationsOf(symbol: string, symbols: SymbolInformation[]): Spot[] {
  const { name, container } = splitName(symbol);
  const named = symbols.filter((candidate) => splitName(candidate.name).name === name);
  const contained = named.filter((found) => container && `${found.containerName} ${found.name}`.includes(container));
  return (contained.length ? contained : named).flatMap(({ location: { uri, range } }) => {
    const path = pathOf(uri);
    return (path && findWord(path, name, range.start, range.end.line)) || [];
  });
}
