// The home folder is not in the sandbox, so the user's git settings go there as one file, without credentials.
import { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { isAbsolute, join, resolve } from 'node:path';
import { expandHome, isInside, realPath } from '@tongs/foundation/paths';
import { type GitSetting, gitSettings } from '@tongs/foundation/processes';
import type { Enclosure } from '../part.ts';
import { stamp } from './stamps.ts';

/** Other sections belong to other programs or to the network, and may hold tokens. */
const SECTIONS = new Set(
  `add advice alias am apply author blame branch checkout clone color commit committer core diff feature fetch filter
  format gpg grep hook i18n index init lfs log mailmap merge notes pretty protocol pull push rebase rerere revert safe
  stash status submodule tag trailer url user versionsort`.split(/\s+/),
);
const CREDENTIAL = /token|passw|secret|https?:\/\/[^/\s]+@/i;
/** Only HTTP leaves the sandbox. */
const REWRITES_TO_SSH = /^url\.(?!https?:|file:|\/)/;
const NAMES_A_PATH =
  /^(?:core\.(?:excludesfile|attributesfile|hookspath)|commit\.template|init\.templatedir|mailmap\.file|blame\.ignorerevsfile|gpg\.ssh\.allowedsignersfile)$/;

export interface UserSettings {
  /** Absent if the user has no settings. */
  file?: string;
  /** The files and folders that the settings name. */
  named: string[];
  isCurrent(): boolean;
}

/** As they apply in `root`, with includes followed. `local` is the settings file of its repository. */
export async function userSettings(
  { root, local, userHome }: { root: string; local?: string; userHome: string },
  { folder, env }: Enclosure,
): Promise<UserSettings> {
  const xdg = join(env.XDG_CONFIG_HOME || join(userHome, '.config'), 'git');
  const defaults = { 'core.excludesfile': join(xdg, 'ignore'), 'core.attributesfile': join(xdg, 'attributes') };
  const sources = [env.GIT_CONFIG_GLOBAL || join(userHome, '.gitconfig'), xdg, ...(local ? [local] : [])];
  const all = sources.some(existsSync) ? await gitSettings({ cwd: root, env }) : [];
  // A setting from the environment has no file.
  const origins = all.flatMap(({ file }) => (file ? resolve(root, file) : []));
  const isCurrent = stamp([...new Set([...sources, ...origins])]);

  const outOfSight = ({ scope, file }: GitSetting): boolean =>
    scope === 'global' || (scope === 'local' && isAbsolute(file) && file !== local && !isInside(file, root));
  const pathOf = ({ key, value = '' }: Pick<GitSetting, 'key' | 'value'>): string | undefined =>
    NAMES_A_PATH.test(key) && /^[~/]/.test(value) ? realPath(expandHome(value, userHome)) : undefined;
  const implied = Object.entries(defaults).flatMap(([key, value]) => (existsSync(value) ? { key, value } : []));
  const kept = [...implied, ...all.filter(outOfSight)].filter(isHarmless);
  const mayBeShown = (path: string): boolean =>
    existsSync(path) && !path.startsWith('/dev/') && !isInside(userHome, path);
  const named = [...implied, ...all].flatMap((setting) => pathOf(setting) ?? []).filter(mayBeShown);
  if (!kept.length) return { named, isCurrent };

  const file = join(mkdtempSync(join(folder, 'git-settings-')), 'gitconfig');
  writeFileSync(file, kept.map((setting) => spell(setting.key, pathOf(setting) ?? setting.value)).join(''));
  return { file, named, isCurrent };
}

const isHarmless = ({ key, value = '' }: Pick<GitSetting, 'key' | 'value'>): boolean =>
  SECTIONS.has(key.slice(0, key.indexOf('.'))) &&
  !REWRITES_TO_SSH.test(key) &&
  !CREDENTIAL.test(key) &&
  !(/^(?:alias|lfs|url)\./.test(key) && CREDENTIAL.test(value));

function spell(key: string, value: string | undefined): string {
  const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&').replace(/\n/g, '\\n')}"`;
  const [first, last] = [key.indexOf('.'), key.lastIndexOf('.')];
  const subsection = first === last ? '' : ` ${quoted(key.slice(first + 1, last))}`;
  return `[${key.slice(0, first)}${subsection}]\n${key.slice(last + 1)}${value === undefined ? '' : ` = ${quoted(value)}`}\n`;
}
