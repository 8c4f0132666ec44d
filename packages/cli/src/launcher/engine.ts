// V8 is tuned for throughput, and an agent mostly waits. These settings trade a little speed for much memory.

const TUNE_AFTER_MS = 100;

/** Each flag with its tuned value and V8's own. */
const FLAGS: [name: string, tuned: number, standard: number][] = [
  // The young generation would double again and again, to 32 MB or more.
  ['semi-space-growth-factor', 1, 2],
  ['heap-growing-percent', 30, 0],
  // Optimising code that is merely warm costs more time and memory than it saves.
  process.versions.v8.startsWith('11.')
    ? ['interrupt-budget', 2_000_000, 67_584]
    : ['invocation-count-for-turbofan', 90_000, 3000],
];

let setFlags: ((flags: string) => void) | undefined;

const apply = (column: 1 | 2): void => setFlags?.(FLAGS.map((flag) => `--${flag[0]}=${flag[column]}`).join(' '));

/** Waits until start-up is over, because V8 accepts a code cache, Node's own too, only under the flags that made it. */
export function tuneSoon(): void {
  setTimeout(() => {
    setFlags = (require('node:v8') as typeof import('node:v8')).setFlagsFromString;
    apply(1);
  }, TUNE_AFTER_MS).unref();
}

/** For whatever reads or writes a code cache. */
export function withStandardFlags<Value>(work: () => Value): Value {
  apply(2);
  try {
    return work();
  } finally {
    apply(1);
  }
}
