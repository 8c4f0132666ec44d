import type { DiskView } from '@tongs/foundation/disk';
import type { Backend } from './policy.ts';
import { prove } from './proof.ts';

/** Rejects with the reason why no command can be confined. With `anew`, an earlier proof does not count. */
export async function openBackend(view: DiskView, anew = false): Promise<Backend> {
  const backend = await openForPlatform(view);
  try {
    await prove(backend, view, anew);
    return backend;
  } catch (error) {
    backend.keeper.dismiss();
    throw error;
  }
}

async function openForPlatform(view: DiskView): Promise<Backend> {
  if (process.platform === 'linux') return (await import('./bubblewrap.ts')).openBubblewrap(view);
  if (process.platform === 'darwin') return (await import('./seatbelt.ts')).openSeatbelt(view);
  throw new Error(`there is none for ${process.platform}`);
}

/** Proves the sandbox anew, and leaves nothing running. */
export async function trySandbox(view: DiskView): Promise<void> {
  try {
    await (await openBackend(view, true)).keeper.close();
  } finally {
    view.close();
  }
}
