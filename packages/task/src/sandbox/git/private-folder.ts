import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { serialize } from 'node:v8';
import { messageOf, type RenderText } from '@tongs/foundation';
import { readTextFile } from '@tongs/foundation/files';
import { isFolder, type RepositoryFolders, realPath } from '@tongs/foundation/paths';
import type { Bind, Enclosure } from '../part.ts';
import { type Concealed, conceal } from './conceal.ts';
import { type Contents, differs, kindOf, listContents, ownName, readContents } from './contents.ts';
import { dropLogins } from './logins.ts';
import { Plumbing } from './plumbing.ts';
import { stamp } from './stamps.ts';
import { rearm } from './steps.ts';
import type { Exchange } from './take-over.ts';

const ALTERNATES = 'objects/info/alternates';
const SOUND_HEAD = /^(?:ref: refs\/\S+|[0-9a-f]{40}|[0-9a-f]{64})\s*$/;
const SKELETON = ['objects', 'objects/info', 'objects/pack', 'refs/heads', 'refs/tags', 'info', 'hooks', 'lfs'];

/** The file beside a copy that holds what a take-over needs. */
export const ORIGIN = 'origin';
export type Origin = Omit<Exchange, 'plumbing' | 'knownIn'> & { repository: RepositoryFolders };

export interface FolderPorts extends Pick<Enclosure, 'folder' | 'env'>, Pick<Exchange, 'knownIn'> {
  /** `$TONGS_HOME`. */
  home: string;
  text: RenderText;
}

/** A copy of a git folder, without its objects, for one command at a time. It is used again until either changes. */
export class PrivateFolder {
  readonly binds: Bind[];
  /** Whether the real folder is as it was when it was copied. */
  readonly isCurrent: () => boolean;
  readonly isUntouched: () => boolean;
  readonly #exchange: Exchange;
  readonly #text: RenderText;
  #taking: Promise<unknown> = Promise.resolve();
  #isWanted = false;

  static async make(repository: RepositoryFolders, concealed: Concealed, ports: FolderPorts): Promise<PrivateFolder> {
    const { shared } = repository;
    const scratch = mkdtempSync(join(ports.folder, 'git-'));
    const plumbing = new Plumbing(repository, scratch, ports.env);
    const isCurrent = stamp(telltales(repository, shared));
    const found = readContents(repository, shared);
    const given = new Map(found);
    rearm(given);
    dropLogins(given);
    const marks = await conceal(given, concealed, plumbing);
    const exchange = { copy: join(scratch, 'copy'), plumbing, marks, found, given, knownIn: ports.knownIn };
    return new PrivateFolder(exchange, isCurrent, ports);
  }

  private constructor(exchange: Exchange, isCurrent: () => boolean, { home, text }: FolderPorts) {
    const { copy, given } = exchange;
    const { repository } = exchange.plumbing;
    const { shared, own } = repository;
    this.#exchange = exchange;
    this.#text = text;
    this.isCurrent = isCurrent;

    // A clone inherits the alternates, so each must exist outside too: there the first is empty and the second full.
    const store = join(realPath(home), 'git', createHash('sha1').update(shared).digest('hex').slice(0, 16));
    const stores = ['objects', 'lfs/objects'].filter((name) => isFolder(join(shared, name)));
    for (const name of stores) mkdirSync(join(store, name), { recursive: true, mode: 0o700 });
    const alternates = [join(store, 'objects'), join(shared, 'objects'), ...alternatesOf(shared)];
    given.set(ALTERNATES, { bytes: Buffer.from(`${alternates.join('\n')}\n`), mtime: new Date(0) });

    const others = ['hooks', 'modules', 'worktrees', 'git-crypt', ownName(repository, 'modules')];
    const shown = [...new Set(others)].filter((name) => isFolder(join(shared, name)));
    const folders = new Set([...SKELETON, ...shown, ...[...given.keys()].map((name) => dirname(name))]);
    for (const name of folders) mkdirSync(join(copy, name), { recursive: true });
    for (const [name, { bytes, mtime }] of given) {
      writeFileSync(join(copy, name), bytes);
      if (kindOf(repository, name) === 'index') utimesSync(join(copy, name), mtime, mtime);
    }
    const watched = [...new Set([...telltales(repository, copy), ...SKELETON.map((name) => join(copy, name))])];
    // Dated back, they show even a change in this very tick. The index keeps its time, and is replaced through a lock.
    const dated = watched.filter((path) => path !== join(copy, ownName(repository, 'index')));
    for (const path of dated) utimesSync(path, 1, 1);
    this.isUntouched = stamp(dated);
    this.#noteOrigin();

    this.binds = [
      { source: copy, path: shared, writable: true },
      ...(own === shared ? [] : [{ source: join(copy, ownName(repository)), path: own, writable: true }]),
      ...shown.map((name) => ({ source: join(shared, name), path: join(shared, name) })),
      ...(shown.includes('hooks') ? [] : [{ source: join(copy, 'hooks'), path: join(shared, 'hooks') }]),
      ...stores.map((name) => ({ source: join(shared, name), path: join(store, name) })),
    ];
  }

  /** Whether git is in the middle of a change. */
  get isBusy(): boolean {
    const { copy, plumbing } = this.#exchange;
    return ['index.lock', 'HEAD.lock'].some((name) => existsSync(join(copy, ownName(plumbing.repository, name))));
  }

  #noteOrigin(): void {
    const { plumbing, knownIn: _, ...rest } = this.#exchange;
    const origin: Origin = { ...rest, repository: plumbing.repository };
    writeFileSync(join(dirname(rest.copy), ORIGIN), serialize(origin));
  }

  /** Tells the keeper whether to take over the command's work, should tongs be killed. */
  want(isWanted: boolean): void {
    if (isWanted === this.#isWanted) return;
    this.#isWanted = isWanted;
    const marker = join(dirname(this.#exchange.copy), 'wanted');
    if (isWanted) writeFileSync(marker, '');
    else rmSync(marker, { force: true });
  }

  /** Takes over what happened since the last time. Resolves to what the model must know, and rejects if work was lost. */
  settle(goesOn: boolean): Promise<string | undefined> {
    const take = () => this.#take().finally(() => (goesOn ? this.#noteOrigin() : this.want(false)));
    const taking = this.#taking.then(() => (this.isUntouched() ? undefined : take()));
    this.#taking = taking.catch(() => {});
    return taking;
  }

  async remove(): Promise<void> {
    await this.#taking;
    // What a command made impossible to remove goes with the enclosure.
    await rm(dirname(this.#exchange.copy), { recursive: true, force: true }).catch(() => {});
  }

  async #take(): Promise<string | undefined> {
    const { movedRefs, takeOver } = await import('./take-over.ts');
    const { copy, plumbing, given } = this.#exchange;
    const { repository } = plumbing;
    const left = leftIn(repository, copy);
    if (!left) return this.#text('reminders/git-damaged');
    try {
      await takeOver(this.#exchange, left);
    } catch (error) {
      const tips = movedRefs(repository, given, left).flatMap(({ ref, to }) => (to ? `${ref} at ${to}` : []));
      const cause = messageOf(error).replace(/\.$/, '');
      throw new Error(this.#text('reminders/git-not-taken', { cause, tips: tips.slice(0, 10).join(', ') }));
    } finally {
      this.#exchange.given = left;
    }
    const settings = [...left.keys()].filter((name) => kindOf(repository, name) === 'settings');
    const dropped = settings.filter((name) => differs(given, left, name)).join(', ');
    return dropped ? this.#text('reminders/git-settings-dropped', { dropped }) : undefined;
  }
}

/** Nothing if the command has damaged the copy. */
export function leftIn(repository: RepositoryFolders, copy: string): Contents | undefined {
  const left = new Map([...readContents(repository, copy), ...readContents(repository, copy, [ALTERNATES])]);
  const head = left.get(ownName(repository, 'HEAD'))?.bytes.toString() ?? '';
  return left.has(ALTERNATES) && SOUND_HEAD.test(head) && isFolder(join(copy, 'refs/heads')) ? left : undefined;
}

/** The stores of other repositories that this one borrows objects from. */
export const alternatesOf = (shared: string): string[] =>
  (readTextFile(join(shared, ALTERNATES)) ?? '')
    .split('\n')
    .filter((line) => line && !line.startsWith('#'))
    .map((line) => resolve(shared, 'objects', line))
    .filter(isFolder);

/** Git replaces a ref through a lock beside it, so that its folder tells. Only the other files are looked at. */
function telltales(repository: RepositoryFolders, root: string): string[] {
  const { files, folders } = listContents(repository, root);
  const single = files.filter((name) => !/(?:^|\/)(?:refs|rr-cache)\//.test(name));
  return [...folders, ...single].map((name) => join(root, name));
}
