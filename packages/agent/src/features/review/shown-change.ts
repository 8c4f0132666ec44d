import { resolve } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import {
  changedFile,
  type FilePair,
  type History,
  listBranch,
  listRecorded,
  pullRequest,
  readNow,
  requireDone,
  resetFile,
  revertHunk,
  sameSide,
  undoFile,
} from '@tongs/core/review';
import {
  type ChangedFile,
  type ChangeScope,
  type Changes,
  messageOf,
  type ReviewCommand,
  type Secrets,
  UserError,
} from '@tongs/foundation';
import type { GitCall } from '@tongs/foundation/processes';

const NOTHING = {
  request: 'No request has changed files yet.',
  conversation: 'This conversation has changed no files.',
  branch: 'This branch has no changes.',
  pull: 'That pull request changes no lines.',
};

/** A screenful is shown while the rest of a large change is read. */
const FIRST_FILES = 40;
const LATER_FILES = 160;

interface Entry {
  /** Absent for a pull request, of which only the diff is at hand. */
  pair?: FilePair;
  file: ChangedFile;
}

interface Parts {
  /** Its `cwd` is the top of the tree. */
  call: GitCall;
  history(): Promise<History>;
  secrets: Pick<Secrets, 'mask'>;
}

/**
 * The change that the person is looking at. It is held, so that a revert means what they saw, and so that reverting
 * the whole of a request does not put an earlier one under their keys.
 */
export class ShownChange {
  /** A pull request's description. */
  about = '';
  readonly #parts: Parts;
  #of: ChangeScope = { scope: 'request' };
  #entries: Entry[] = [];
  #reverted: { path: string; whole: boolean }[] = [];
  /** How many of them are older than the entries. */
  #revertedBefore = 0;
  #versions = 0;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  async load(of: ChangeScope, signal = this.#parts.call.signal, preview?: (first: Changes) => void): Promise<Changes> {
    const call = { ...this.#parts.call, signal };
    if (of.scope === 'pull') {
      const { about, files } = await pullRequest(of.base ?? '', call);
      [this.about, this.#of, this.#entries] = [about, of, files.map((file) => ({ file: this.#masked(file) }))];
      return this.#changes();
    }
    const { base, count, read } =
      of.scope === 'branch'
        ? await listBranch(call, of.base)
        : listRecorded(await this.#parts.history(), call.cwd, of.scope === 'conversation');
    const entries: Entry[] = [];
    for (let size = FIRST_FILES; entries.length < count; size = LATER_FILES) {
      for (const pair of await read(entries.length, entries.length + size)) {
        // The person's keys are served in between.
        if (entries.push(this.#entry(pair)) % FIRST_FILES === 0) await nextTurn();
      }
      if (size === FIRST_FILES && count > size)
        preview?.({ of: { ...of, base }, root: call.cwd, files: entries.map(({ file }) => file), more: count - size });
    }
    this.#of = { ...of, base };
    this.#revertedBefore = this.#reverted.length;
    this.#entries = entries.sort((a, b) => Number(a.file.generated) - Number(b.file.generated));
    return this.#changes();
  }

  async take(command: ReviewCommand, preview: (first: Changes) => void): Promise<Changes> {
    const { of } = command;
    if (command.type === 'get_changes')
      return of.scope === 'pull' && of.base === this.#of.base ? this.#changes() : this.load(of, undefined, preview);
    if (of.scope !== this.#of.scope) return { ...(await this.load(of)), notice: 'Nothing was changed. Look again.' };
    const path = command.type === 'revert' ? command.path : this.#reverted.at(-1)?.path;
    const outcome = await (command.type === 'revert' ? this.#revert(command) : this.#bringBack()).then(
      (notice) => ({ notice, done: command.type }),
      (error) => ({ notice: messageOf(error) }),
    );
    if (this.#reverted.length < this.#revertedBefore) return { ...(await this.load(of)), ...outcome };
    this.#entries = this.#entries.map((entry) =>
      entry.pair && entry.file.path === path
        ? this.#entry({ ...entry.pair, after: readNow(resolve(this.#parts.call.cwd, path)) })
        : entry,
    );
    return { ...this.#changes(), ...outcome };
  }

  async #revert({ path, version, hunk }: Extract<ReviewCommand, { type: 'revert' }>): Promise<string> {
    const { pair, file } = this.#entries.find((entry) => entry.file.path === path) ?? {};
    if (!pair || file?.version !== version || !sameSide(pair.after, readNow(resolve(this.#parts.call.cwd, path))))
      throw new UserError('The file has changed since it was shown, so nothing was reverted. Look again.');
    const part = hunk === undefined ? undefined : file.hunks[hunk];
    if (hunk !== undefined && !part) throw new UserError(`${path} has no hunk ${hunk}.`);
    const history = await this.#parts.history();
    const { scope } = this.#of;
    const whole = !part || file.change !== 'update';
    if (!whole) await revertHunk(history, pair, part);
    else if (scope === 'branch') await resetFile(history, pair);
    else await undoFile(history, pair, scope === 'conversation');
    this.#reverted.push({ path, whole });
    return whole ? `Reverted ${path}.` : 'Reverted the hunk.';
  }

  async #bringBack(): Promise<string> {
    if (!this.#reverted.length) throw new UserError('Nothing was reverted here.');
    requireDone(await (await this.#parts.history()).redo({}));
    return `Brought back the change to ${this.#reverted.pop()?.path}.`;
  }

  #entry(pair: FilePair): Entry {
    return { pair, file: this.#masked(changedFile(pair, `${++this.#versions}`)) };
  }

  /** One look at the whole file spares one at each line. */
  #masked(file: ChangedFile): ChangedFile {
    const { secrets } = this.#parts;
    const whole = file.hunks.map(({ lines }) => lines.map((line) => line.slice(1)).join('\n')).join('\n');
    const masked = secrets.mask(whole);
    if (masked === whole) return file;
    const texts = masked.split('\n');
    if (texts.length !== whole.split('\n').length) return { ...file, hunks: [], note: 'it holds a secret' };
    let at = 0;
    return {
      ...file,
      hunks: file.hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.map((line) => `${line[0]}${texts[at++]}`) })),
    };
  }

  #changes(): Changes {
    const { scope } = this.#of;
    const isGone = ({ path, before, after, modes }: FilePair): boolean =>
      this.#reverted.slice(this.#revertedBefore).some((step) => step.whole && step.path === path) ||
      (typeof after !== 'string' && !modes && sameSide(before, after));
    const files = this.#entries.flatMap(({ pair, file }) => (pair && isGone(pair) ? [] : file));
    return {
      of: this.#of,
      root: this.#parts.call.cwd,
      files,
      notice: files.length ? undefined : NOTHING[scope],
      fixed: scope === 'pull' ? 'The pull request is not checked out, so its files cannot be changed here.' : undefined,
    };
  }
}
