import type { FirstRunPorts } from './ports.ts';

/** Resolves to the provider whose key was checked and saved. */
export async function setUpKey({ router, ask, signal, inform }: FirstRunPorts): Promise<string | undefined> {
  const pasted = await ask({ kind: 'text', title: 'Paste your API key', secret: true }, signal);
  // People also copy the whole line of a shell profile.
  const key = pasted?.trim().replace(/^(?:export\s+)?(?:[A-Z_]+_(?:KEY|TOKEN)=)?(["']?)(.*)\1$/, '$2');
  if (!key) return undefined;

  // A key is never tried on a vendor that may not be its own.
  const vendors = Object.entries(router.vendors).filter(([, vendor]) => !vendor.keyOptional);
  const choices = vendors.map(([name]) => ({ value: name, label: name }));
  const provider =
    vendors.find(([, { keyPrefixes }]) => keyPrefixes?.some((prefix) => key.startsWith(prefix)))?.[0] ??
    (await ask({ kind: 'choice', title: 'Whose key is it?', choices }, signal));
  if (!provider) return undefined;

  inform(`Checking the key with ${provider}.`);
  inform(`The key works. It is saved in ${await router.adoptKey(provider, key)}, which only you can read.`);
  return provider;
}
