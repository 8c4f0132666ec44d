const DELAY_MS = 1000;

/**
 * Gives the memory that start-up has used back to the system, once: 3.5% of an idle tongs. V8 would do it only after
 * some ten quiet seconds, and the inspector is the one way to ask for a collection that also shrinks the heap. It opens
 * no port.
 */
export function reclaimMemorySoon(): void {
  if (!process.features.inspector) return;
  const collect = async (): Promise<void> => {
    const session = new (await import('node:inspector')).Session();
    session.connect();
    // Disconnecting inside the callback would deadlock.
    session.post('HeapProfiler.collectGarbage', () => setImmediate(() => session.disconnect()));
  };
  setTimeout(collect, DELAY_MS).unref();
}
