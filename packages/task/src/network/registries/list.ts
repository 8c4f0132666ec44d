import { configFiles, type UserSetup } from './files.ts';
import type { Registries } from './registries.ts';

export const loadRegistries = async (setup: UserSetup, files = configFiles(setup)): Promise<Registries> =>
  (await import('./registries.ts')).Registries.read(files, setup);

/** Connects to nothing. */
export async function listRegistries(setup: UserSetup): Promise<{ tool: string; url: URL; hasLogin: boolean }[]> {
  const registries = await loadRegistries(setup);
  return (await registries.list()).map(({ tool, url }) => ({ tool, url, hasLogin: !!registries.loginFor(url) }));
}
