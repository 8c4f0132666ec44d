import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { isFolder, isInside, realPath } from '../paths/index.ts';
import type { Arg, Place, SimpleCommand } from './analysis.ts';
import type { Folders } from './state.ts';

const SYSTEM_FOLDER =
  /^\/(?:bin|boot|dev|etc|home|lib\w*|opt|proc|root|sbin|sys|usr(?:\/(?:s?bin|lib))?|var|Users|System|Library|Applications)?$/;

/** A build or an install brings these back. */
const REGENERATED =
  /^(?:node_modules|dist|build|out|target|coverage|tmp|__pycache__|\.?venv|.*\.egg-info|\.(?:next|nuxt|turbo|tox|cache|\w+_cache))$/;

/** Judges a command that deletes or rewrites whole trees, by what the trees are. */
export function judgeRemoval(
  program: string,
  targets: Arg[],
  folders: Folders,
  { userHome }: Place,
): Partial<SimpleCommand> {
  const resolved = (value: string): string[] => folders.map((folder) => resolve(folder ?? '/unknown/folder', value));
  const isVital = (path: string): boolean => SYSTEM_FOLDER.test(path) || isInside(userHome, path);
  for (const { value, glob } of targets.filter(({ known }) => known)) {
    const whole = resolved(glob && basename(glob) === '*' ? dirname(glob) : value);
    // With a slash at its end, a link stands for the folder behind it.
    if (whole.some((path) => isVital(path) || (value.endsWith('/') && isVital(realPath(path)))))
      return { risk: 'forbidden', why: 'destroys the system or the home folder' };
  }
  if (program !== 'rm') return {};
  const precious = ({ value, known, glob }: Arg): boolean =>
    !known ||
    folders.includes(undefined) ||
    resolved(value).some(
      (path) => !REGENERATED.test(basename(path)) && (isFolder(path) || (glob === '*' && existsSync(path))),
    );
  return targets.some(precious) ? { risk: 'dangerous', why: 'deletes whole folders' } : {};
}
