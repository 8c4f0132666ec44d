// V8 is tuned for hot loops. An agent mostly waits, and then runs a long path once, so it needs other settings.
// Each figure is what leaving the setting out costs.
import { setFlagsFromString } from 'node:v8';

/** Keeping the old generation small starts with a full collection, which the first calls need not pay for. */
const ECONOMISE_AFTER_MS = 500;

interface Setting {
  on: string;
  /** V8's default. */
  off: string;
}

const FROM_THE_START: Setting[] = [
  // Left alone, the young generation doubles again and again: 18% more memory for 200 turns.
  { on: '--semi-space-growth-factor=1', off: '--semi-space-growth-factor=2' },
  // Optimising the WebAssembly of Ink's layout does not pay for a few rows: 7% more CPU for a long reply.
  { on: '--no-wasm-tier-up --no-wasm-dynamic-tiering', off: '--wasm-tier-up --wasm-dynamic-tiering' },
];
if (process.versions.node.startsWith('20.')) {
  // Its only optimising compiler is a costly one, which code that is merely warm does not repay: 15% on a long reply.
  // Counted in ticks rather than by a larger budget, that wait does not also put off the cheap baseline compiler.
  FROM_THE_START.push(
    { on: '--interrupt-budget=100000', off: '--interrupt-budget=67584' },
    { on: '--ticks-before-optimization=30', off: '--ticks-before-optimization=3' },
    { on: '--bytecode-size-allowance-per-tick=20', off: '--bytecode-size-allowance-per-tick=150' },
    { on: '--max-bytecode-size-for-early-opt=0', off: '--max-bytecode-size-for-early-opt=81' },
  );
}

// Otherwise a function gets its inline caches only after some eight calls: 5% on each of the first turns.
// What start-up runs once has no use for them, and would take 5% longer.
const EAGER_CACHES: Setting = { on: '--no-lazy-feedback-allocation', off: '--lazy-feedback-allocation' };
// A command that floods its output would peak 20% higher.
const ECONOMY: Setting = { on: '--optimize-for-size', off: '--no-optimize-for-size --max-semi-space-size=0' };
const later: Setting[] = [];

function turn(state: keyof Setting, settings: Setting[]): void {
  if (settings.length) setFlagsFromString(settings.map((setting) => setting[state]).join(' '));
}

export function tuneEngine(): void {
  // These load parts of Node that every run needs, and by no `require` of ours.
  void [process.stdout, performance, AbortController];
  turn('on', FROM_THE_START);
  setImmediate(add, EAGER_CACHES).unref();
  setTimeout(add, ECONOMISE_AFTER_MS, ECONOMY).unref();
}

function add(setting: Setting): void {
  later.push(setting);
  turn('on', [setting]);
}

// V8 accepts a code cache only under the flags that made it.

export const forNodesCache = <Value>(work: () => Value): Value => without([...FROM_THE_START, ...later], work);

export const forOwnCache = <Value>(work: () => Value): Value => without(later, work);

function without<Value>(settings: Setting[], work: () => Value): Value {
  turn('off', settings);
  try {
    return work();
  } finally {
    turn('on', settings);
  }
}
