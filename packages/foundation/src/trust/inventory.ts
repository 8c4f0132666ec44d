import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import { readTextFile } from '../files/index.ts';
import { isInside, readableEntries, statOf } from '../paths/index.ts';
import type { Settings, SettingsLayer } from '../settings/index.ts';

const MAX_FILES = 20_000;

/** What a project can supply beyond instructions and settings. */
const FILES = ['.mcp.json', 'tongs.yaml', 'tongs.yml'];
const FOLDERS = {
  '.tongs': ['skills', 'commands', 'agents', 'layouts', 'plugins', 'hooks', 'plans.yaml', 'plans.yml'],
  '.claude': ['skills', 'commands', 'agents', 'hooks'],
  '.agents': ['skills'],
};

/** Running a skill's script changes these, and must not undo the trust. */
const BY_PRODUCTS = ['.git', 'node_modules', '__pycache__', '.venv', '.DS_Store'];

/** All that waits for the user's trust. Paths are relative to the project. */
export interface Inventory {
  settings: Record<string, Settings>;
  /** Each file's size and time of change, which no program can set. */
  files: Record<string, string>;
}

/** All that an untrusted project's settings may say. */
export const withoutPowers = (layer: SettingsLayer): SettingsLayer =>
  layer.owner === 'user' ? layer : { ...layer, settings: { permissions: { deny: layer.settings.permissions?.deny } } };

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && Object.values(value ?? {}).every(isEmpty));

/** Returns nothing for a project that supplies only instructions and deny rules. */
export function takeInventory(root: string, userHome: string, layers: SettingsLayer[]): Inventory | undefined {
  const inventory: Inventory = { settings: {}, files: {} };
  for (const { owner, path, settings } of layers) {
    const { permissions, ...others } = settings;
    const powers = { ...others, permissions: { ...permissions, deny: undefined } };
    if (owner === 'project' && !isEmpty(powers)) inventory.settings[relative(root, path)] = powers;
  }

  const visited = new Set<string>();
  let count = 0;
  const addFolder = (path: string): void => {
    for (const entry of readableEntries(`${root}/${path}`))
      if (!BY_PRODUCTS.includes(entry.name)) (entry.isDirectory() ? addFolder : add)(`${path}/${entry.name}`);
  };
  const add = (path: string): void => {
    const stats = ++count > MAX_FILES ? undefined : statOf(`${root}/${path}`);
    if (stats?.isFile()) inventory.files[path] = `${stats.size} ${stats.ctimeMs}`;
    // A link may lead back to a folder above it.
    if (!stats?.isDirectory() || visited.has(`${stats.dev} ${stats.ino}`)) return;
    visited.add(`${stats.dev} ${stats.ino}`);
    addFolder(path);
  };
  for (const file of FILES) add(file);
  // In the home folder, these are the user's own.
  for (const [folder, parts] of Object.entries(root === userHome ? {} : FOLDERS))
    if (existsSync(`${root}/${folder}`)) for (const part of parts) add(`${folder}/${part}`);
  if (isEmpty(inventory)) return undefined;

  for (const script of namedScripts(root, inventory)) add(script);
  // What was not looked at may have changed, so such a project is asked about every time.
  if (count > MAX_FILES) inventory.settings[`(over ${MAX_FILES} files, at ${new Date().toISOString()})`] = {};
  return inventory;
}

/** The project's scripts that a hook or a server starts. */
function namedScripts(root: string, { settings, files }: Inventory): string[] {
  const text = JSON.stringify(settings) + (files['.mcp.json'] ? readTextFile(`${root}/.mcp.json`) : '');
  const commands = text.match(/"command"\s*:\s*"(?:\\.|[^"\\])*"|"args"\s*:\s*\[[^\]]*\]/g) ?? [];
  return (
    commands
      .join(' ')
      .replace(/\$\{?\w*PROJECT_DIR\}?(?:\\")?/g, '.')
      .match(/[\w./@-]+/g) ?? []
  )
    .map((word) => resolve(root, word))
    .filter((path) => isInside(path, root) && isScript(path))
    .map((path) => relative(root, path));
}

/** A hook's log or input is named too, but changes all the time. */
function isScript(path: string): boolean {
  const stats = statOf(path);
  return !!stats?.isFile() && ((stats.mode & 0o100) !== 0 || /\.(?:[cm]?[jt]s|(?:ba|z)?sh|py|rb|pl|php)$/.test(path));
}
