import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { readTextFile } from '../files/index.ts';
import { isInside, readableEntries, statOf } from '../paths/index.ts';
import { nameInTree, type Place, runsIn } from '../project/place.ts';
import type { Settings, Workspace } from '../settings/index.ts';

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

/** All that waits for the user's trust, by its name from the top of the project. */
export interface Inventory {
  settings: Record<string, Settings>;
  /** A stamp is the file's size and time of change, which no program can set. */
  files: Record<string, { path: string; stamp: string }>;
}

export type Supplier = Pick<Workspace, 'tree' | 'configFolders' | 'userHome' | 'layers'>;

/** Splits `web/.claude/skills/deploy/SKILL.md` into `web/.claude/skills` and `deploy`. */
export function partOf(name: string): [part: string, member?: string] {
  const [, part = name, member] = /^((?:.*?\/)?\.(?:tongs|claude|agents)\/[^/]+)\/([^/]+)/.exec(name) ?? [];
  return [part, member];
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && Object.values(value ?? {}).every(isEmpty));

/** Returns nothing for a project that supplies only instructions and restrictions. */
export function takeInventory({ tree, configFolders, userHome, layers }: Supplier): Inventory | undefined {
  const inventory: Inventory = { settings: {}, files: {} };
  const scripts: string[] = [];
  for (const { path, folder, settings } of layers) {
    const { permissions, ...others } = settings;
    const powers = { ...others, permissions: { ...permissions, deny: undefined } };
    if (!folder || isEmpty({ ...powers, permissions: { ...powers.permissions, ask: undefined } })) continue;
    inventory.settings[nameInTree(tree, path)] = powers;
    scripts.push(...namedScripts(JSON.stringify(powers), folder, tree));
  }

  const visited = new Set<string>();
  let count = 0;
  const addFolder = (path: string): void => {
    for (const entry of readableEntries(path))
      if (!BY_PRODUCTS.includes(entry.name)) (entry.isDirectory() ? addFolder : add)(`${path}/${entry.name}`);
  };
  const add = (path: string): void => {
    const stats = ++count > MAX_FILES ? undefined : statOf(path);
    if (stats?.isFile()) inventory.files[nameInTree(tree, path)] = { path, stamp: `${stats.size} ${stats.ctimeMs}` };
    // A link may lead back to a folder above it.
    if (!stats?.isDirectory() || visited.has(`${stats.dev} ${stats.ino}`)) return;
    visited.add(`${stats.dev} ${stats.ino}`);
    addFolder(path);
  };
  for (const top of configFolders) {
    for (const file of FILES) add(join(top, file));
    // In the home folder, these are the user's own.
    for (const [folder, parts] of Object.entries(top === userHome ? {} : FOLDERS))
      if (existsSync(join(top, folder))) for (const part of parts) add(join(top, folder, part));
    const servers = inventory.files[nameInTree(tree, join(top, '.mcp.json'))];
    if (servers) scripts.push(...namedScripts(readTextFile(servers.path) ?? '', runsIn(tree, top, '.mcp.json'), tree));
  }
  if (isEmpty(inventory)) return undefined;

  for (const script of scripts) add(script);
  // What was not looked at may have changed, so such a project is asked about every time.
  if (count > MAX_FILES) inventory.settings[`(over ${MAX_FILES} files, at ${new Date().toISOString()})`] = {};
  return inventory;
}

/** The project's scripts that the hooks and servers in `json` start, when they run in `folder`. */
function namedScripts(json: string, folder: string, { root, project }: Place): string[] {
  const commands = json.match(/"command"\s*:\s*"(?:\\.|[^"\\])*"|"args"\s*:\s*\[[^\]]*\]/g) ?? [];
  return (
    commands
      .join(' ')
      .replace(/\$\{?\w*PROJECT_DIR\}?(?:\\")?/g, '.')
      .match(/[\w./@-]+/g) ?? []
  )
    .map((word) => resolve(folder, word))
    .filter((path) => (isInside(path, root) || isInside(path, project)) && isScript(path));
}

/** A hook's log or input is named too, but changes all the time. */
function isScript(path: string): boolean {
  const stats = statOf(path);
  return !!stats?.isFile() && ((stats.mode & 0o100) !== 0 || /\.(?:[cm]?[jt]s|(?:ba|z)?sh|py|rb|pl|php)$/.test(path));
}
