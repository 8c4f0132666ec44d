import { type FSWatcher, readFileSync, statfsSync, statSync, watch } from 'node:fs';
import { basename } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { FolderEvents } from '@tongs/foundation';

/** ext4, XFS, Btrfs, tmpfs, overlay, ZFS and F2FS. On others, a change can come from another machine. */
const LOCAL_FILE_SYSTEMS = new Set([0xef53, 0x58465342, 0x9123683e, 0x1021994, 0x794c7630, 0x2fc12fc1, 0xf2f52010]);

const limitOf = (name: string): number => Number(readFileSync(`/proc/sys/fs/inotify/${name}`, 'latin1'));

/** All the watches of a process share one queue, which drops events when it is full. Node does not say so. */
const queue = { burst: 0, overflows: 0 };

/**
 * Only Linux queues an event before the call that caused it returns, so elsewhere nothing is watched.
 */
export class FolderWatch implements FolderEvents {
  readonly #root: string;
  readonly #watched = new Map<string, FSWatcher>();
  /** When each folder last had an event, or lost its watch. */
  readonly #stirredAt = new Map<string, number>();
  /** These paths may name another folder by now. The empty one stands for all. */
  readonly #replaced = new Set<string>();
  #limits: { folders: number; burst: number; device: number } | undefined;
  #clock = 0;
  #overflows = 0;

  constructor(root: string) {
    this.#root = root;
  }

  get isActive(): boolean {
    return this.#watched.size > 0;
  }

  get clock(): number {
    return this.#clock;
  }

  watches(folder: string): boolean {
    return this.#watched.has(folder);
  }

  stirredSince(clock: number): string[] {
    return clock === this.#clock ? [] : [...this.#stirredAt].flatMap(([folder, at]) => (at > clock ? folder : []));
  }

  add(folder: string, device: number | undefined): void {
    if (this.#watched.has(folder)) return;
    try {
      this.#limits ??= this.#readLimits();
      if (this.#watched.size >= this.#limits.folders || (device ?? statSync(folder).dev) !== this.#limits.device)
        return;
      const watcher = watch(folder, { persistent: false }, (type, name) => {
        this.#stirredAt.set(folder, ++this.#clock);
        this.#note(folder, type === 'rename' ? name : null);
      });
      this.#watched.set(
        folder,
        watcher.on('error', () => this.#replaced.add(folder)),
      );
    } catch {
      // The folder has gone, or the system has no watch to spare. It is looked at each time.
      this.#limits ??= { folders: 0, burst: 0, device: 0 };
    }
  }

  async settle(): Promise<void> {
    if (!this.#watched.size) return;
    // Between two of these, the event loop has read the kernel's queue to its end.
    await breathe();
    await breathe();
    if (this.#overflows !== queue.overflows) this.#replaced.add('');
    this.#overflows = queue.overflows;
    const isReplaced = (path: string): boolean =>
      this.#replaced.has(path) || (!!path && isReplaced(path.slice(0, path.lastIndexOf('/'))));
    if (this.#replaced.size) this.#drop(isReplaced);
  }

  close(): void {
    this.#limits = { folders: 0, burst: 0, device: 0 };
    this.#drop(() => true);
  }

  #note(folder: string, renamed: string | null): void {
    if (renamed && this.#watched.has(`${folder}/${renamed}`)) this.#replaced.add(`${folder}/${renamed}`);
    if (++queue.burst === 1) setImmediate(() => (queue.burst = 0));
    if (queue.burst > (this.#limits?.burst ?? 0)) queue.overflows++;
    if (renamed === basename(folder)) this.#replaced.add(folder);
  }

  #drop(goes: (folder: string) => boolean): void {
    for (const [folder, watcher] of this.#watched) {
      if (!goes(folder)) continue;
      watcher.close();
      this.#watched.delete(folder);
      this.#stirredAt.set(folder, ++this.#clock);
    }
    this.#replaced.clear();
  }

  /** Most of the user's watches are left to their editor. */
  #readLimits() {
    const works = process.platform === 'linux' && LOCAL_FILE_SYSTEMS.has(statfsSync(this.#root).type);
    const folders = works ? Math.min(20_000, limitOf('max_user_watches') / 4) : 0;
    return { folders, burst: works ? limitOf('max_queued_events') / 4 : 0, device: statSync(this.#root).dev };
  }
}
