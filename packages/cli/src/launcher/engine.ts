// V8 is tuned for throughput, and an agent mostly waits. These settings trade a little speed for much memory.

const TUNE_AFTER_MS = 10;
/** Keeping the old generation small starts with a full collection, which the first calls need not pay for. */
const ECONOMISE_AFTER_MS = 500;

// Left alone, the young generation doubles again and again, to 32 MB or more.
let tuned = '--semi-space-growth-factor=1';
let standard = '--semi-space-growth-factor=2 --no-optimize-for-size --max-semi-space-size=0';
if (process.versions.node.startsWith('20.')) {
  // Its only optimising compiler is a costly one, which code that is merely warm does not repay.
  tuned += ' --interrupt-budget=2000000';
  standard += ' --interrupt-budget=67584';
}

let setFlags: ((flags: string) => void) | undefined;

/** Waits until start-up is over, because V8 accepts a code cache, Node's own too, only under the flags that made it. */
export function tuneSoon(): void {
  const tune = (): void => {
    setFlags = process.getBuiltinModule('node:v8').setFlagsFromString;
    setFlags(tuned);
    setTimeout(economise, ECONOMISE_AFTER_MS).unref();
  };
  const economise = (): void => {
    tuned += ' --optimize-for-size';
    setFlags?.(tuned);
  };
  // Start-up runs without a break until it first waits for the model or a key.
  setImmediate(() => setTimeout(tune, TUNE_AFTER_MS).unref());
}

/** For whatever reads or writes a code cache. */
export function withStandardFlags<Value>(work: () => Value): Value {
  setFlags?.(standard);
  try {
    return work();
  } finally {
    setFlags?.(tuned);
  }
}
