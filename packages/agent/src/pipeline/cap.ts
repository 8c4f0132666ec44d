import { writeFileSync } from 'node:fs';
import type { ModelInfo } from '@tongs/foundation';
import { newSpillPath } from '@tongs/foundation/files';

const MAX_RESULT_CHARACTERS = 60_000;
const MAX_SPILL_CHARACTERS = 20_000_000;

/** The last guard on a result's size. Tools page their own output well below it, except in a small window. */
export function capResult(text: string, model: ModelInfo, home: string): string {
  // At some four characters a token, this is a quarter of what a request may hold.
  const limit = Math.min(MAX_RESULT_CHARACTERS, model.contextWindow - model.maxOutput);
  if (text.length <= limit) return text.toWellFormed();
  const path = newSpillPath(home);
  writeFileSync(path, text.slice(0, MAX_SPILL_CHARACTERS), { mode: 0o600 });
  const kept = Math.floor(limit / 2);
  const gap = `[${text.length - 2 * kept} characters omitted. Read or grep ${path} for them.]`;
  return `${text.slice(0, kept)}\n${gap}\n${text.slice(-kept)}`.toWellFormed();
}
