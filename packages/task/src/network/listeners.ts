import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { endianness } from 'node:os';
import type { Address } from './door.ts';

const FRESH_MS = 3000;
const LISTENING = /^ *\d+: ([\dA-F]+):([\dA-F]{4}) \S+ 0A /gm;

/** The TCP ports of a network namespace that its loopback reaches. */
export class Listeners {
  readonly #tables: Table[];

  constructor(pid: string) {
    this.#tables = ['', '6'].map((family) => new Table(`/proc/${pid}/net`, family));
  }

  /** With another `version` than the last time, nothing is remembered. */
  async list(version = ''): Promise<Address[]> {
    return (await Promise.all(this.#tables.map((table) => table.list(version)))).flat();
  }
}

/** Listing walks the sockets of the whole machine, which takes milliseconds. Counting them is free, and comes first. */
class Table {
  readonly #counts: string;
  readonly #rows: string;
  #last: { count: string; at: number; list: Promise<Address[]> } | undefined;

  constructor(folder: string, family: string) {
    this.#counts = `${folder}/sockstat${family}`;
    this.#rows = `${folder}/tcp${family}`;
  }

  async list(version: string): Promise<Address[]> {
    const sockets = this.#count();
    if (sockets === '0') return [];
    const count = `${sockets} ${version}`;
    const at = performance.now();
    if (count !== this.#last?.count || at - this.#last.at > FRESH_MS) {
      this.#last = { count, at, list: readFile(this.#rows, 'latin1').then(listenersIn, () => []) };
    }
    return this.#last.list;
  }

  #count(): string {
    try {
      return /^TCP6?: inuse (\d+)/m.exec(readFileSync(this.#counts, 'latin1'))?.[1] ?? '0';
    } catch {
      // The system has no IPv6, or the namespace has ended.
      return '0';
    }
  }
}

const listenersIn = (table: string): Address[] =>
  [...table.matchAll(LISTENING)].flatMap(([, address = '', port = '']) =>
    loopbackOf(address).map((host) => ({ host, port: Number.parseInt(port, 16) })),
  );

function loopbackOf(hex: string): string[] {
  const bytes = Buffer.from(hex, 'hex');
  const address = (endianness() === 'LE' ? bytes.swap32() : bytes).toString('hex');
  if (/^0{32}$/.test(address)) return ['127.0.0.1', '::1'];
  if (/^0{31}1$/.test(address)) return ['::1'];
  if (/^0{8}$/.test(address)) return ['127.0.0.1'];
  return /^(0{20}ffff)?7f.{6}$/.test(address) ? [bytes.subarray(-4).join('.')] : [];
}
