const DELAY_MS = 1000;

/**
 * Gives unused memory back to the system. V8 would do it only after some ten quiet seconds, and the inspector is the
 * one way to ask for a collection that also shrinks the heap. It opens no port.
 */
export async function reclaimMemory(): Promise<void> {
  if (!process.features.inspector) return;
  const session = new (await import('node:inspector')).Session();
  session.connect();
  await new Promise((resolve) => session.post('HeapProfiler.collectGarbage', () => setImmediate(resolve)));
  // Disconnecting inside the callback would deadlock.
  session.disconnect();
}

/** Once, for what start-up has used: 3.5% of an idle tongs. */
export const reclaimMemorySoon = (): void => void setTimeout(reclaimMemory, DELAY_MS).unref();
