import type { DiskView } from '@tongs/foundation/disk';
import { installedPath } from '@tongs/foundation/files';
import { type Keeper, startKeeper } from '../executors/index.ts';

const START_TIMEOUT_MS = 30_000;
const UNUSED_DAYS = 30;

interface Setup {
  wrapper?: string[];
  /** Runs first, with `args`. */
  script?: string;
  args?: string[];
}

/**
 * Starts the process that cleans up after tongs, also a killed one: git's work, the scratch folder, and caches that are long unused.
 * Its greeting is its pid, under `wrapper`.
 */
export function holdScratch(view: DiskView, { wrapper = [], script = '', args = [] }: Setup = {}): Promise<Keeper> {
  const lines = [
    'PATH=/usr/bin:/bin:$PATH; folder=$1; homes=$2; node=$3; rescue=$4; shift 4',
    script,
    'echo $$; read -r _',
    'set -- "$folder"/git-*/wanted',
    '[ ! -e "$1" ] || "$node" "$rescue" "$@" >/dev/null 2>&1',
    'remove() { chmod -R u+rwx "$1"; rm -rf "$1"; } 2>/dev/null',
    'remove "$folder"',
    // Taking the free lease keeps another tongs from using the caches meanwhile.
    `find "$homes" -mindepth 2 -maxdepth 2 -mtime +${UNUSED_DAYS} | while IFS= read -r home; do`,
    '  mv "$home/lease " "$home/unused" 2>/dev/null && remove "$home"',
    'done',
  ];
  const paths = [view.scratch, view.homes, process.execPath, installedPath('dist/git-rescue.cjs')];
  const argv = [...wrapper, '/bin/sh', '-c', lines.join('\n'), 'tongs-sandbox', ...paths, ...args];
  return startKeeper(argv, view.machine.env, AbortSignal.timeout(START_TIMEOUT_MS));
}
