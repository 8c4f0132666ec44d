import { existsSync, statSync } from 'node:fs';
import { type DeniedPaths, type FolderEvents, ToolError } from '@tongs/foundation';
import {
  canList,
  findSecretFiles,
  isFolder,
  isInside,
  isSecretFile,
  PROTECTED_NAMES,
  readableEntries,
  realPath,
  UNSEARCHED,
} from '@tongs/foundation/paths';

const MAX_FOLDERS = 50_000;
const MAX_LINKED_FOLDERS = 200;
/** A listing this fresh may have missed a change within the same tick of the file system's clock. */
const SETTLED_MS = 2000;

export interface Findings {
  secrets: string[];
  /** What deny rules forbid to read. */
  denied: string[];
  /** What deny rules forbid to change. */
  frozen: string[];
  protected: string[];
  /** Folders of installed packages and build output, which are not searched. */
  unsearched: string[];
}

interface Listing extends Findings {
  changedAt: number;
  /** Of its folder's watch, when it was last found to be right. */
  version?: number;
  /** It has nothing to report, as most have. */
  plain?: boolean;
  folders: string[];
  /** Where its links to folders lead. */
  linked: string[];
  /** Its path if it cannot be searched. A command could open it with `chmod`, so all of it is hidden. */
  closed?: string;
}

/** Finds a tree's secret files and protected paths. After the first time it costs one `stat` per folder that is not watched. */
export class Survey {
  readonly #root: string;
  readonly #rules: DeniedPaths | undefined;
  #listings = new Map<string, Listing>();
  #secrets: string[] = [];

  constructor(root: string, rules?: DeniedPaths) {
    this.#root = root;
    this.#rules = rules;
  }

  /** `versionOf` must have taken in all events so far. */
  run(versionOf?: FolderEvents['versionOf']): Findings {
    // A command may have moved a secret's folder to a place that is not searched.
    const kept = this.#secrets.filter((path) => existsSync(path));
    const listings = this.#walk(kept.length < this.#secrets.length, versionOf);
    this.#secrets = [...new Set([...kept, ...listings.flatMap(({ secrets }) => secrets)])];
    const closed = listings.flatMap((listing) => listing.closed ?? []);
    return {
      secrets: [...this.#secrets, ...closed, ...this.#behindLinks(listings)],
      denied: listings.flatMap((listing) => listing.denied),
      frozen: listings.flatMap((listing) => listing.frozen),
      protected: listings.flatMap((listing) => listing.protected),
      unsearched: listings.flatMap((listing) => listing.unsearched),
    };
  }

  /** A link may lead to a whole disk, so only the nearest folders are searched. */
  #behindLinks(listings: Listing[]): string[] {
    const outside = new Set(listings.flatMap(({ linked }) => linked).filter((path) => !isInside(path, this.#root)));
    const share = Math.ceil(MAX_LINKED_FOLDERS / outside.size);
    return [...outside].flatMap((folder) => findSecretFiles(folder, share).files);
  }

  #walk(everywhere: boolean, versionOf?: FolderEvents['versionOf']): Listing[] {
    const notable: [string, Listing][] = [];
    const listings = new Map<string, Listing>();
    const folders = [this.#root];
    for (const folder of folders) {
      if (listings.size === MAX_FOLDERS) {
        throw new ToolError(
          `${this.#root} has over ${MAX_FOLDERS} folders, too many for the sandbox to find its secret files. Ask to run the command with outside_sandbox.`,
        );
      }
      const version = versionOf?.(folder);
      let listing = this.#listings.get(folder);
      if (!listing || version === undefined || listing.version !== version) {
        const changedAt = changeTime(folder);
        if (listing?.changedAt !== changedAt) listing = list(folder, changedAt, this.#rules);
        if (versionOf) listing.version = version;
      }
      if (!listing.plain) notable.push([folder, listing]);
      listings.set(folder, listing);
      for (const child of listing.folders) folders.push(child);
      if (everywhere) folders.push(...listing.unsearched);
    }
    this.#listings = listings;
    const searched = (folder: string): boolean =>
      !everywhere ||
      !folder
        .slice(this.#root.length)
        .split('/')
        .some((name) => UNSEARCHED.has(name));
    return notable.map(([folder, listing]) =>
      searched(folder) ? listing : { ...listing, denied: [], frozen: [], protected: [], unsearched: [] },
    );
  }
}

function changeTime(folder: string): number {
  try {
    return statSync(folder).ctimeMs;
  } catch {
    return Number.NaN;
  }
}

function list(folder: string, changedAt: number, rules?: DeniedPaths): Listing {
  const settled = Date.now() - changedAt > SETTLED_MS;
  const listing: Listing = {
    changedAt: settled ? changedAt : -1,
    folders: [],
    linked: [],
    unsearched: [],
    closed: canList(folder) ? undefined : folder,
    secrets: [],
    denied: [],
    frozen: [],
    protected: [],
  };
  const isFrozen = rules?.unwritable(folder);
  for (const entry of readableEntries(folder)) {
    const { name } = entry;
    const path = `${folder}/${name}`;
    if (PROTECTED_NAMES.includes(name)) listing.protected.push(path);
    if (!isFrozen && !UNSEARCHED.has(name) && rules?.unwritable(path)) listing.frozen.push(path);
    // A folder named `.env` is a Python environment, but all in `.ssh` is secret.
    if (isSecretFile(name) && (!isFolder(path) || isSecretFile(`${name}/any`))) listing.secrets.push(path);
    // Packages are denied to save tokens, and no test runs without them.
    else if (!UNSEARCHED.has(name) && rules?.unreadable(path)) listing.denied.push(path);
    else if (entry.isDirectory() && name !== '.git')
      (UNSEARCHED.has(name) ? listing.unsearched : listing.folders).push(path);
    else if (entry.isSymbolicLink() && !UNSEARCHED.has(name) && isFolder(path)) listing.linked.push(realPath(path));
  }
  const { secrets, denied, frozen, unsearched, linked, closed } = listing;
  listing.plain =
    !closed && ![secrets, denied, frozen, listing.protected, unsearched, linked].some(({ length }) => length);
  return listing;
}

/** The secret files that lie directly in a folder. */
export const secretsIn = (folder: string): string[] => list(folder, Number.NaN).secrets;
