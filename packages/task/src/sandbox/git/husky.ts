import { cpSync, lstatSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import type { CommandSpec } from '@tongs/foundation';
import type { Bind } from '../part.ts';

const MAY_INSTALL =
  /\b(?:(?:p?npm|bun)\b[^;&|]* (?:i|ci|install|add|remove|up\w*|prepare|pack|setup|bootstrap)|yarn|make)(?=$|[\s;&|)])/;

/** An install runs Husky, and fails unless that can rewrite its hooks. It gets a copy of them, which is thrown away. */
export function huskyCopy({ command, tree, readOnly }: CommandSpec, scratch: string): Bind[] {
  const path = join(tree.root, '.husky');
  if (readOnly || !MAY_INSTALL.test(command) || !lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) return [];
  const source = mkdtempSync(join(scratch, 'husky-'));
  cpSync(path, source, { recursive: true, verbatimSymlinks: true });
  return [{ source, path, writable: true }];
}
