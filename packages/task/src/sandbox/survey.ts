import { basename } from 'node:path';
import { type DeniedPaths, type FolderEvents, ToolError } from '@tongs/foundation';
import {
  canList,
  findSecretFiles,
  isFolder,
  isInside,
  isSecretFile,
  mayHoldLogin,
  PROTECTED_NAMES,
  readableEntries,
  realPath,
  rebuildableKind,
  statOf,
  UNSEARCHED,
} from '@tongs/foundation/paths';

const MAX_FOLDERS = 50_000;
const MAX_LINKED_FOLDERS = 200;
/** A listing this fresh may have missed a change within the same tick of the file system's clock. */
const SETTLED_MS = 2000;
/** How many levels of an unsearched folder may hold the user's own files. Deeper down lie other people's test keys. */
const OWN_LEVELS: Record<string, number> = { node_modules: 1, '.venv': 1, venv: 1, target: 2 };
/** Tests make these, and `mvn clean` could not remove a hidden one. */
const BUILT_KEY = /\/target\/(?:[^/]+\/)?[^/]+\.(?:pem|key|p12|pfx)$/;

export interface Findings {
  secrets: string[];
  /** Files of settings that hold a secret among the rest. */
  logins: string[];
  /** What deny rules forbid to read. */
  denied: string[];
  /** What deny rules forbid to change. */
  frozen: string[];
  protected: string[];
  /** The folders that cannot be searched. A command could open one with `chmod`, so all of it is hidden. */
  closed: string[];
}

interface Listing extends Findings {
  changedAt: number;
  /** It has nothing to report, as most have. */
  plain?: boolean;
  folders: string[];
  /** Its folders of installed packages and build output. */
  unsearched: string[];
  /** It lies in such a folder, where only secrets count. */
  foreign: boolean;
  /** Where its links to folders lead. */
  linked: string[];
}

/** What the last run found. */
interface Picture {
  listings: Map<string, Listing>;
  /** The folders whose next change no event will tell of, and the clock of the events for the others. */
  unwatched: string[];
  clock: number;
  everywhere: boolean;
}

/** Finds a tree's secret files and protected paths. After the first time it costs one `stat` per folder that is not watched. */
export class Survey {
  readonly #root: string;
  readonly #holdsLogin: (path: string) => boolean;
  /** For each set of rules, since agents differ in those. */
  readonly #pictures = new Map<string | undefined, Picture>();
  #found: Pick<Findings, 'secrets' | 'logins'> = { secrets: [], logins: [] };

  constructor(root: string, holdsLogin: (path: string) => boolean) {
    this.#root = root;
    this.#holdsLogin = holdsLogin;
  }

  /** `events` must have taken in all events so far. */
  run(rules?: DeniedPaths, events?: FolderEvents): Findings {
    // A command may have moved a secret's folder to a place that is not searched.
    const gone = new Set([...this.#found.secrets, ...this.#found.logins].filter((path) => !statOf(path)));
    const listings = this.#look(gone.size > 0, rules, events);
    const fresh = (kind: 'secrets' | 'logins'): string[] =>
      listings.flatMap((one) =>
        one.foreign && !gone.size ? one[kind].filter((path) => !BUILT_KEY.test(path)) : one[kind],
      );
    const all = (kind: 'secrets' | 'logins'): string[] => [
      ...new Set([...this.#found[kind].filter((path) => !gone.has(path)), ...fresh(kind)]),
    ];
    this.#found = { secrets: all('secrets'), logins: all('logins').filter(this.#holdsLogin) };
    const closed = listings.flatMap((listing) => listing.closed);
    return {
      secrets: [...this.#found.secrets, ...closed, ...this.#behindLinks(listings)],
      logins: this.#found.logins,
      closed,
      denied: listings.flatMap((listing) => listing.denied),
      frozen: listings.flatMap((listing) => listing.frozen),
      protected: listings.flatMap((listing) => listing.protected),
    };
  }

  /** A link may lead to a whole disk, so only the nearest folders are searched. */
  #behindLinks(listings: Listing[]): string[] {
    const outside = new Set(listings.flatMap(({ linked }) => linked).filter((path) => !isInside(path, this.#root)));
    const share = Math.ceil(MAX_LINKED_FOLDERS / outside.size);
    return [...outside].flatMap((folder) => findSecretFiles(folder, share).files);
  }

  /** Lists anew the folders that have changed, and walks the tree only if it has another shape by now. */
  #look(everywhere: boolean, rules?: DeniedPaths, events?: FolderEvents): Listing[] {
    const last = this.#pictures.get(rules?.key);
    // A walk that fails must leave no picture that is half new.
    this.#pictures.delete(rules?.key);
    let listings = last?.listings ?? new Map<string, Listing>();
    let due =
      last && events ? [...new Set([...events.stirredSince(last.clock), ...last.unwatched])] : [...listings.keys()];
    let reshaped = !last || last.everywhere || everywhere;
    for (const folder of due) {
      const [old, changedAt] = [listings.get(folder), changeTime(folder)];
      if (!old || old.changedAt === changedAt) continue;
      const listing = list(folder, changedAt, old.foreign, rules);
      listings.set(folder, listing);
      reshaped ||= shapeOf(old) !== shapeOf(listing);
    }
    if (reshaped) {
      listings = this.#walk(listings, everywhere, rules, events);
      due = [...listings.keys()];
    }
    const unwatched = due.filter((folder) => listings.has(folder) && !events?.watches(folder));
    this.#pictures.set(rules?.key, { listings, unwatched, clock: events?.clock ?? 0, everywhere });
    return [...listings.values()].filter(({ plain }) => !plain);
  }

  #walk(
    known: Picture['listings'],
    everywhere: boolean,
    rules?: DeniedPaths,
    events?: FolderEvents,
  ): Picture['listings'] {
    const listings = new Map<string, Listing>();
    /** A foreign folder has the number of levels that are still searched. */
    const folders: [string, number?][] = [[this.#root]];
    for (const [folder, levels] of folders) {
      if (listings.size === MAX_FOLDERS) {
        throw new ToolError(
          `${this.#root} has over ${MAX_FOLDERS} folders, too many for the sandbox to find its secret files. Ask to run the command with outside_sandbox.`,
        );
      }
      const foreign = levels !== undefined;
      let listing = known.get(folder);
      if (listing?.foreign !== foreign)
        listing = list(folder, events?.watches(folder) ? Number.NaN : changeTime(folder), foreign, rules);
      listings.set(folder, listing);
      if (levels === 1) continue;
      for (const child of listing.folders)
        if (levels !== 2 || !child.endsWith('/test-classes')) folders.push([child, levels && levels - 1]);
      for (const child of listing.unsearched) {
        const own = everywhere ? Number.POSITIVE_INFINITY : OWN_LEVELS[basename(child)];
        if (own) folders.push([child, own]);
      }
    }
    return listings;
  }
}

const changeTime = (folder: string): number => statOf(folder)?.ctimeMs ?? Number.NaN;

const shapeOf = ({ folders, unsearched }: Listing): string => JSON.stringify([folders, unsearched]);

function list(folder: string, changedAt: number, foreign: boolean, ofProject?: DeniedPaths): Listing {
  const rules = foreign ? undefined : ofProject;
  const settled = Date.now() - changedAt > SETTLED_MS;
  const listing: Listing = {
    changedAt: settled ? changedAt : -1,
    folders: [],
    linked: [],
    unsearched: [],
    foreign,
    closed: canList(folder) ? [] : [folder],
    secrets: [],
    logins: [],
    denied: [],
    frozen: [],
    protected: [],
  };
  const isFrozen = rules?.unwritable(folder);
  for (const entry of readableEntries(folder)) {
    const { name } = entry;
    const path = `${folder}/${name}`;
    // People call their own folders `target` too.
    const isUnsearched = UNSEARCHED.has(name) && (name !== 'target' || !!rebuildableKind(path));
    if (!foreign && PROTECTED_NAMES.includes(name)) listing.protected.push(path);
    if (!isFrozen && !isUnsearched && rules?.unwritable(path)) listing.frozen.push(path);
    // A folder named `.env` is a Python environment, but all in `.ssh` is secret.
    if (isSecretFile(name) && (!isFolder(path) || isSecretFile(`${name}/any`))) listing.secrets.push(path);
    // Packages are denied to save tokens, and no test runs without them.
    else if (!isUnsearched && rules?.unreadable(path)) listing.denied.push(path);
    else if (entry.isDirectory() && name !== '.git') (isUnsearched ? listing.unsearched : listing.folders).push(path);
    else if (entry.isSymbolicLink() && !foreign && !isUnsearched && isFolder(path)) listing.linked.push(realPath(path));
    if (mayHoldLogin(path, name)) listing.logins.push(path);
  }
  const { secrets, logins, denied, frozen, linked, closed } = listing;
  listing.plain = ![closed, secrets, logins, denied, frozen, listing.protected, linked].some(({ length }) => length);
  return listing;
}

/** The secret files that lie directly in a folder. */
export const secretsIn = (folder: string): string[] => list(folder, Number.NaN, true).secrets;
