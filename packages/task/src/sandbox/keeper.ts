import type { DiskView } from '@tongs/foundation/disk';
import { type Keeper, startKeeper } from '../executors/index.ts';

const START_TIMEOUT_MS = 30_000;

interface Setup {
  wrapper?: string[];
  /** Runs first, with `args`. */
  script?: string;
  args?: string[];
}

/** Starts the process that removes the scratch folder if tongs is killed. Its greeting is its pid, under `wrapper`. */
export function holdScratch(view: DiskView, { wrapper = [], script = '', args = [] }: Setup = {}): Promise<Keeper> {
  const lines = [
    'PATH=/usr/bin:/bin:$PATH; folder=$1; shift',
    script,
    'echo $$; read -r _',
    'if [ -e "$folder" ]; then chmod -R u+rwx "$folder"; rm -rf "$folder"; fi',
  ];
  const argv = [...wrapper, '/bin/sh', '-c', lines.join('\n'), 'tongs-sandbox', view.scratch, ...args];
  return startKeeper(argv, view.machine.env, AbortSignal.timeout(START_TIMEOUT_MS));
}
