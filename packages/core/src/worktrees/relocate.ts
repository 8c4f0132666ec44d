// Installed packages name the place where they were installed. In a copy, they have to name the copy.
import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { isInside } from '@tongs/foundation/paths';
import { escapeRegExp } from '@tongs/foundation/text';

/** Launchers, activation scripts and Python's editable installs. */
const NAMES_ITS_PLACE =
  /\/\.?bin\/[^/]+$|\.pth$|\.egg-link$|\/__editable__[^/]*\.py$|\/(direct_url\.json|pyvenv\.cfg)$/;
const MAX_SCRIPT_BYTES = 2 ** 20;

interface Move {
  from: string;
  to: string;
}

/** What the link at `path` has to say in the copy: it leads to the copy's own file, or to the same one outside. */
export function relocatedLink(target: string, path: string, { from, to }: Move): string {
  const destination = resolve(from, dirname(path), target);
  if (!isInside(destination, from)) return isAbsolute(target) ? target : destination;
  const staysInside = !isAbsolute(target) && !join(dirname(path), target).startsWith('../');
  return staysInside ? target : join(to, relative(from, destination));
}

export function relocateScript(path: string, size: number, { from, to }: Move): void {
  if (size > MAX_SCRIPT_BYTES || !NAMES_ITS_PLACE.test(path)) return;
  const file = join(to, path);
  const text = readFileSync(file, 'utf8');
  if (!text.includes(from) || /[\0\uFFFD]/.test(text)) return;
  const { mode } = statSync(file);
  const original = new RegExp(`${escapeRegExp(from)}(?![\\w.-])`, 'g');
  chmodSync(file, mode | 0o200);
  writeFileSync(
    file,
    text.replace(original, () => to),
  );
}
