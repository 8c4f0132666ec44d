import { setTimeout as sleep } from 'node:timers/promises';
import type { Choice } from '@tongs/foundation';
import { bestMatches } from './fuzzy.ts';

const MAX_CHOICES = 30;
const MIN_FRESH_MS = 500;
/** A list stays fresh for this many times as long as it took to make, so that a huge tree is not walked at every key. */
const FRESH_FACTOR = 20;
/** Past this wait for a new list, the old one answers. */
const PATIENCE_MS = 40;

interface Index {
  paths: string[];
  folded: string[];
  freshUntil: number;
}

const fold = (text: string): string => text.normalize().toLowerCase();

/** Completes `@query` to the project's files and folders. A folder ends with a slash. */
export class Completer {
  readonly #listFiles: () => Promise<string[]>;
  #index: Index | undefined;
  #building: Promise<Index> | undefined;

  constructor(listFiles: () => Promise<string[]>) {
    this.#listFiles = listFiles;
  }

  async complete(query: string): Promise<Choice[]> {
    const { paths, folded } = await this.#current();
    const wanted = fold(query.replace(/^"?(\.\/)?/, ''));
    const found = wanted
      ? bestMatches(wanted, folded, MAX_CHOICES).flatMap((index) => paths[index] ?? [])
      : paths.filter((path) => !/^\.|\/./.test(path)).slice(0, MAX_CHOICES);
    return found.map((path) => ({ value: path, label: path }));
  }

  #current(): Index | Promise<Index> {
    const old = this.#index;
    if (old && (this.#building || performance.now() < old.freshUntil)) return old;
    this.#building ??= this.#build().finally(() => {
      this.#building = undefined;
    });
    return old ? Promise.race([this.#building, sleep(PATIENCE_MS, old)]) : this.#building;
  }

  async #build(): Promise<Index> {
    const start = performance.now();
    const files = await this.#listFiles();
    const paths = [...foldersOf(files), ...files];
    const folded = paths.map(fold);
    const end = performance.now();
    this.#index = { paths, folded, freshUntil: end + Math.max(MIN_FRESH_MS, FRESH_FACTOR * (end - start)) };
    return this.#index;
  }
}

function foldersOf(files: string[]): Set<string> {
  const folders = new Set<string>();
  const addAbove = (path: string): void => {
    const folder = path.slice(0, path.lastIndexOf('/', path.length - 2) + 1);
    if (!folder || folders.has(folder)) return;
    folders.add(folder);
    addAbove(folder);
  };
  for (const file of files) addAbove(file);
  return folders;
}
