import { outputOf } from '../executors/index.ts';
import { Bubblewrap } from './bubblewrap.ts';
import type { Backend } from './policy.ts';
import { openSeatbelt } from './seatbelt.ts';

export async function openBackend(env: NodeJS.ProcessEnv, userHome?: string): Promise<Backend> {
  if (process.platform === 'linux') return Bubblewrap.open(env, userHome);
  if (process.platform === 'darwin') return openSeatbelt(env);
  throw new Error(`there is none for ${process.platform}`);
}

const verdicts = new WeakMap<NodeJS.ProcessEnv, Promise<boolean>>();

/** Tries a real confined command, once: an installed bubblewrap may still be denied its namespaces. */
export function sandboxWorks(env: NodeJS.ProcessEnv): Promise<boolean> {
  const verdict =
    verdicts.get(env) ??
    trySandbox(env).then(
      () => true,
      () => false,
    );
  verdicts.set(env, verdict);
  return verdict;
}

/** Rejects with the reason why no command can be confined. */
export async function trySandbox(env: NodeJS.ProcessEnv): Promise<void> {
  const backend = await openBackend(env);
  try {
    const spec = { command: ':', cwd: '/', tree: { id: 0, root: '/', project: '/' }, onOutput() {} };
    const policy = { writable: [], protected: [], readable: [], hidden: [], disposable: [] };
    const launch = await backend.confine({ argv: ['/bin/sh', '-c', ':'], env }, spec, policy);
    await outputOf(launch.argv, launch.env);
  } finally {
    await backend.close();
  }
}
