import { existsSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@tongs/foundation';
import { realPath, shownPath } from '@tongs/foundation/paths';
import { byAuthor, type Ending, type Intent, type Step } from './authorship.ts';
import { captureNow, lastChangeOf, statOrNothing, uncovered } from './capture.ts';
import type { RequestKey } from './ledger.ts';
import type { Recorder } from './recorder.ts';
import type { Change, State } from './state.ts';
import type { TimedChange } from './tree.ts';
import type { Turn } from './turns.ts';
import type { Upkeep } from './upkeep.ts';

const NO_SPACE = /ENOSPC|EDQUOT|no space left|out of diskspace|quota exceeded|disk is full/i;
/** By then the next request to the model has left. */
const REQUEST_LEAVES_MS = 10;

interface Parts extends Pick<Recorder, 'setting' | 'store' | 'ledger' | 'git' | 'lookout'> {
  upkeep: Upkeep;
  onWritten(changes: Change[]): void;
}

/** Notes what a call starts from, and records what it has changed. Use it only during a turn. */
export class Steps {
  readonly #parts: Parts;
  #lastGap: string | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
  }

  /** `gap` is why the tree could not be looked at. */
  open(request: RequestKey & { since: number }, intent: Intent, gap?: string): Step {
    const { writes, anywhere, mentions, usesGit, confined, wholeTurn } = intent;
    const scanned = anywhere && !gap;
    const named = this.#pathsTouchedBy(writes)
      .filter((path) => !scanned || isAbsolute(path))
      .map((path) => ({ path, before: this.#keep(path) }));
    const git = scanned ? this.#parts.git.take(this.#parts.lookout.repositories()) : undefined;
    const top = scanned ? captureNow(this.#parts.setting.tree.root).state : undefined;
    return {
      ...request,
      callAt: Date.now(),
      scanned,
      named,
      top,
      mentions: [...writes, ...mentions],
      usesGit,
      confined,
      wholeTurn,
      git,
      gap,
    };
  }

  /** Records what the step changed, and returns the agent's part. `onGlance` may get that sooner, as far as events tell. */
  async finish(step: Step, turn: Turn, ending: Ending, onGlance?: (changes: Change[]) => void): Promise<Change[]> {
    const { setting, store, ledger, git, lookout, upkeep, onWritten } = this.#parts;
    const { root } = setting.tree;
    const named = step.named.map(({ path, before }) => {
      const { state: after, bytes } = captureNow(resolve(root, path));
      return {
        change: { path, before, after },
        bytes,
        at: (bytes && statOrNothing(resolve(root, path))?.ctimeMs) || 0,
      };
    });
    let own: Change[] = [];
    const record = (found: TimedChange[], when: Ending): void => {
      const { agent, late } = byAuthor(root, step, found, when);
      upkeep.noteSuperseded(ledger.record(step, 'agent', agent));
      ledger.record(step, 'late', late);
      lookout.noteOwn(agent);
      own = own.concat(agent);
    };
    if (step.gap && !step.sealed?.some(([path]) => path === root)) this.#reportGap(step, step.gap);
    if (step.scanned) {
      const { since, callAt } = step;
      const change = { path: './', before: step.top, after: step.top && captureNow(root).state };
      const top = change.after ? [{ change, at: lastChangeOf(root) }] : [];
      const beside = git
        .changes(step.git ?? {})
        .catch((error) => (NO_SPACE.test(messageOf(error)) ? Promise.reject(error) : []));
      const onFiles = (found: TimedChange[]): void => {
        if (!named.length) onGlance?.(byAuthor(root, step, found, ending).agent);
      };
      let failure = await lookout.look({ since, callAt, beside, onFiles }, (found) => {
        record([...top, ...found], ending);
        turn.declare({ ...step, git: undefined, top: undefined });
      });
      await beside;
      // No event tells of a write through a memory map or a new hard link.
      if (!failure && lookout.wentByEvents) {
        await sleep(REQUEST_LEAVES_MS);
        const when = { ...ending, delayed: true };
        failure = await lookout.look({ since, callAt, full: true }, (found) => record(found, when));
      }
      if (failure && NO_SPACE.test(failure)) throw new Error(failure);
      if (failure) this.#reportGap(step, failure);
    }
    // All has been read. The rest can wait until the next request to the model has gone out.
    await breathe();
    for (const { bytes } of named) if (bytes) store.put(bytes);
    onWritten(named.map(({ change }) => change));
    if (named.length) {
      setting.database.transaction(() => {
        record(named, ending);
        turn.declare(undefined);
      });
    }
    return own;
  }

  /** Undo has to say that it knows nothing of this command. The person is warned once. */
  #reportGap(key: RequestKey, why: string): void {
    this.#parts.ledger.record(key, 'agent', [{ path: '.', after: uncovered(why) }]);
    if (this.#lastGap !== why) this.#parts.setting.warn(`Undo covers the file tools, but not commands: ${why}.`);
    this.#lastGap = why;
  }

  /** Each path itself, what it links to, and the folders that writing it would create. */
  #pathsTouchedBy(paths: string[]): string[] {
    const touched = new Set<string>();
    for (const path of paths) {
      touched.add(join(realPath(dirname(path)), basename(path)));
      for (let at = realPath(path), first = true; first || !existsSync(at); at = dirname(at), first = false)
        touched.add(at);
    }
    return [...touched].map((path) => shownPath(this.#parts.setting.tree.root, path));
  }

  #keep(path: string): State | undefined {
    const { state, bytes } = captureNow(resolve(this.#parts.setting.tree.root, path));
    if (bytes) this.#parts.store.put(bytes);
    return state;
  }
}
