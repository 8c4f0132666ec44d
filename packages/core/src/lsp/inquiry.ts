import { dirname, join } from 'node:path';
import { type AgentScope, ToolError } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { orAbort } from '@tongs/foundation/waiting';
import { type Location as FileLocation, missing, nameFrom, statFile } from '../files/location.ts';
import { ripgrep } from '../search/ripgrep.ts';
import type { Client } from './client.ts';
import { readDocument } from './document.ts';
import { notTrusted, type ServerPool } from './pool.ts';
import {
  type Location,
  type LocationLink,
  type MarkedText,
  pathOf,
  SYMBOL_KINDS,
  type SymbolInformation,
  uriOf,
} from './protocol.ts';
import { declarationsOf, findWord, type Spot, splitName, symbolsIn } from './symbols.ts';
import type { WatcherPorts } from './watcher.ts';

const MAX_LISTED = 100;
const MAX_LINE = 160;
const MAX_HOVER = 4000;
/** A server knows a project only once one of its files is open. */
const FILES_TO_OPEN = 6;

type Ports = Pick<WatcherPorts, 'serverFor' | 'mayRead' | 'env'> & { pool: ServerPool };

export interface Subject {
  symbol: string;
  file?: FileLocation;
  line?: number;
}

/** One call of the `lsp` tool. */
export class Inquiry {
  readonly #ports: Ports;
  readonly #scope: AgentScope;
  readonly #signal: AbortSignal;

  constructor(ports: Ports, scope: AgentScope, signal: AbortSignal) {
    this.#ports = ports;
    this.#scope = scope;
    this.#signal = signal;
  }

  async definition(subject: Subject): Promise<string> {
    const found: Spot[] = [];
    for (const spot of await this.#spots(subject)) {
      const definitions = await this.#locations('definition', spot);
      found.push(...(definitions.length || subject.file ? definitions : [spot]));
    }
    return this.#list(found) || `The language server knows no definition of ${subject.symbol}.`;
  }

  async references(subject: Subject): Promise<string> {
    const [spot, others] = await this.#choose(subject);
    const found = await this.#locations('references', spot, { context: { includeDeclaration: true } });
    return (this.#list(found) || `The language server knows no references to ${subject.symbol}.`) + others;
  }

  async hover(subject: Subject): Promise<string> {
    const [spot, others] = await this.#choose(subject);
    // A hover quotes the definition. A library's may be shown, but not one that the rules keep from the model.
    if ((await this.#locations('definition', spot)).some(({ path }) => !this.#mayName(path)))
      throw new ToolError(`${subject.symbol} is defined in a file that you may not read.`);
    const hover = await this.#askAt<{ contents: MarkedText | MarkedText[] } | null>('hover', spot);
    const parts = [hover?.contents ?? []].flat().map((part) => (typeof part === 'string' ? part : part.value));
    return (
      (parts.join('\n\n').trim().slice(0, MAX_HOVER) || `The language server has nothing on ${subject.symbol}.`) +
      others
    );
  }

  async symbols({ symbol, file }: Subject): Promise<string> {
    const part = symbol.toLowerCase();
    const symbols = file
      ? (await symbolsIn(await this.#open(file), file.path, this.#signal)).filter(({ name }) =>
          name.toLowerCase().includes(part),
        )
      : await this.#search(symbol, ['--ignore-case']);
    const lines = symbols.flatMap(({ name, kind, containerName, location: { uri, range } }) => {
      const path = pathOf(uri);
      if (!path || !this.#ports.mayRead(path, this.#scope)) return [];
      const place = this.#place({ path, position: range.start });
      return `${place} ${SYMBOL_KINDS[kind - 1] ?? 'symbol'} ${containerName ? `${containerName}.` : ''}${name}`;
    });
    return capped(lines) || 'No symbol matches.';
  }

  async #spots({ symbol, file, line }: Subject): Promise<Spot[]> {
    const { name } = splitName(symbol);
    if (!file) {
      const declared = declarationsOf(symbol, await this.#search(name, ['--word-regexp']));
      const readable = declared.filter(({ path }) => isInside(path, this.#scope.cwd) && this.#mayName(path));
      if (readable.length) return readable.slice(0, FILES_TO_OPEN);
      throw new ToolError(
        `No symbol named ${name} is declared in the project. Give the file_path of a file that uses it.`,
      );
    }
    const client = await this.#open(file);
    const [declared] = line ? [] : declarationsOf(symbol, await symbolsIn(client, file.path, this.#signal));
    const spot = declared ?? findWord(file.path, name, { line: (line ?? 1) - 1, character: 0 }, line && line - 1);
    if (!spot) throw new ToolError(`${name} does not occur ${line ? `on line ${line} of` : 'in'} ${file.name}.`);
    return [spot];
  }

  /** The first of the definitions that have the name, and a remark on the others. */
  async #choose(subject: Subject): Promise<[Spot, string]> {
    const spots = await this.#spots(subject);
    const distinct = new Map<string, Spot>();
    for (const spot of spots) {
      // Some servers count an import as a declaration.
      const [definition = spot] = spots.length > 1 ? await this.#locations('definition', spot) : [];
      if (!distinct.has(this.#place(definition))) distinct.set(this.#place(definition), spot);
    }
    const [first, ...others] = [...distinct.values()] as [Spot, ...Spot[]];
    const remark = `\n[This is for ${this.#place(first)}. For another of that name, give its file_path and line: ${others.map((spot) => this.#place(spot)).join(', ')}]`;
    return [first, others.length ? remark : ''];
  }

  /** Asks the server of each language in which the text occurs. */
  async #search(query: string, flags: string[]): Promise<SymbolInformation[]> {
    const { env, serverFor, mayRead } = this.#ports;
    const root = this.#scope.cwd;
    const hits: string[] = [];
    await ripgrep(['--files-with-matches', '--fixed-strings', ...flags, `--regexp=${query}`, '.'], {
      cwd: root,
      env,
      signal: this.#signal,
      separator: '\0',
      onRecord: (path) => hits.push(join(root, path)) > 0,
    });
    if (!hits.length) return [];
    const served = hits.sort().filter((path) => serverFor(path) && mayRead(path, this.#scope));
    if (!served.length) throw noServer(`the files that hold ${query}`);

    const symbols: SymbolInformation[] = [];
    for (const server of new Set(served.map(serverFor))) {
      const paths = served.filter((path) => serverFor(path) === server).slice(0, FILES_TO_OPEN);
      const [client] = (await Promise.all(paths.map((path) => this.#clientFor(path)))) as [Client];
      const known = await client
        .ask<SymbolInformation[] | null>('workspace/symbol', { query }, this.#signal)
        .catch(() => null);
      symbols.push(...(known ?? []));
      // A server may have no index of the project, or none yet.
      for (const path of known?.length ? [] : paths) {
        const inFile = await symbolsIn(client, path, this.#signal);
        symbols.push(...inFile.filter(({ name }) => name.toLowerCase().includes(query.toLowerCase())));
      }
    }
    return symbols;
  }

  async #open(file: FileLocation): Promise<Client> {
    if (!statFile(file)) throw missing(file);
    if (!isInside(file.path, this.#scope.cwd))
      throw new ToolError(`${file.name} is outside the project, where no language server runs. Read it instead.`);
    return this.#clientFor(file.path);
  }

  async #clientFor(path: string): Promise<Client> {
    const server = this.#ports.serverFor(path);
    if (!server) throw noServer(nameFrom(this.#scope, path));
    const client = await orAbort(this.#ports.pool.clientFor(server, this.#scope), this.#signal);
    if (!client) throw new ToolError(`Use grep or repo_map, and tell the user: ${notTrusted(server)}`);
    client.follow(path);
    return client;
  }

  async #askAt<Result>(method: string, { path, position }: Spot, more?: object): Promise<Result> {
    const params = { textDocument: { uri: uriOf(path) }, position, ...more };
    return (await this.#clientFor(path)).ask<Result>(`textDocument/${method}`, params, this.#signal);
  }

  async #locations(method: string, spot: Spot, more?: object): Promise<Spot[]> {
    const answer = await this.#askAt<Location | (Location | LocationLink)[] | null>(method, spot, more);
    return [answer ?? []].flat().flatMap((item) => {
      const [uri, range] = 'uri' in item ? [item.uri, item.range] : [item.targetUri, item.targetSelectionRange];
      const path = pathOf(uri);
      return path ? { path, position: range.start } : [];
    });
  }

  /** A file outside the project is named without its text. */
  #list(spots: Spot[]): string {
    const files = new Map<string, string[] | undefined>();
    for (const path of new Set(spots.map((spot) => spot.path)))
      if (this.#mayName(path))
        files.set(path, this.#ports.mayRead(path, this.#scope) ? readDocument(path)?.split('\n') : []);
    const lines = spots
      .filter(({ path }) => files.has(path))
      .map((spot) =>
        `${this.#place(spot)} ${files.get(spot.path)?.[spot.position.line]?.trim().slice(0, MAX_LINE) ?? ''}`.trimEnd(),
      );
    return capped(lines);
  }

  #mayName(path: string): boolean {
    return this.#ports.mayRead(path, this.#scope, dirname(path));
  }

  #place({ path, position }: Spot): string {
    return `${nameFrom(this.#scope, path)}:${position.line + 1}`;
  }
}

const noServer = (files: string): ToolError =>
  new ToolError(`No language server is installed for ${files}. Use grep or repo_map.`);

function capped(all: string[]): string {
  const lines = [...new Set(all)];
  const rest = lines.length - MAX_LISTED;
  return [...lines.slice(0, MAX_LISTED), ...(rest > 0 ? [`[and ${rest} more]`] : [])].join('\n');
}
