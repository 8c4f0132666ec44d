import type { Secrets } from '@tongs/foundation';

/** A key is recognised by its first line, which a page or an excerpt may lack. So the masker gets to see all of it. */
export function learnPrivateKeys(text: string, secrets: Pick<Secrets, 'mask'>): void {
  if (text.includes('PRIVATE KEY')) secrets.mask(text);
}
