import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { messageOf, type Plugin, problemsOf, UserError } from '@tongs/foundation';
import { readJsonFile } from '@tongs/foundation/files';
import { isInside } from '@tongs/foundation/paths';
import * as z from 'zod';

export const MANIFEST = '.claude-plugin/plugin.json';
const DEFAULT_MODULE = 'tongs.mjs';
const PARTS = [MANIFEST, 'skills', 'commands', 'agents', 'hooks/hooks.json', '.mcp.json', 'SKILL.md', DEFAULT_MODULE];

// The name becomes a folder and the start of command and tool names.
const pluginName = z.string().regex(/^\w[\w.-]*$/, 'use letters, digits, ".", "_" and "-"');
const oneOrMore = <Item extends z.ZodType>(item: Item) =>
  z.preprocess((value) => (Array.isArray(value) ? value : [value]), z.array(item)).optional();

const manifestSchema = z.object({
  name: pluginName,
  version: z.coerce.string().optional(),
  description: z.string().nullish(),
  skills: oneOrMore(z.string()),
  commands: oneOrMore(z.string()),
  agents: oneOrMore(z.string()),
  hooks: oneOrMore(z.union([z.string(), z.record(z.string(), z.unknown())])),
  tongs: z.string().optional(),
});

/** The plugins in these folders. Of two with one name the earlier wins, and a broken one costs a warning. */
export function readPlugins(folders: string[], warn: (text: string) => void): Plugin[] {
  const byName = new Map<string, Plugin>();
  for (const folder of folders) {
    try {
      const plugin = readPlugin(folder);
      if (!byName.has(plugin.name)) byName.set(plugin.name, plugin);
    } catch (error) {
      warn(`A plugin was skipped. ${messageOf(error)}`);
    }
  }
  return [...byName.values()];
}

/** `fallbackName` names a plugin that has no manifest. */
export function readPlugin(folder: string, fallbackName = basename(folder)): Plugin {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new UserError(`${folder} is not a folder.`);
  const root = realpathSync(folder);
  if (!isPlugin(root)) throw new UserError(`${folder} is not a plugin: it has none of ${PARTS.join(', ')}.`);
  const manifestPath = join(root, MANIFEST);
  const parsed = manifestSchema.safeParse(readJsonFile(manifestPath) ?? { name: fallbackName.replace(/\s+/g, '-') });
  if (!parsed.success) {
    throw new UserError(`${manifestPath} needs mending. ${problemsOf(parsed.error).join('; ')}.`);
  }
  const { name, version, description, skills = [], commands, agents, hooks = [], tongs } = parsed.data;

  const inside = (part: string): string => {
    const path = resolve(root, part.replace(/^\$\{CLAUDE_PLUGIN_ROOT\}/, '.'));
    if (isInside(path, root)) return path;
    throw new UserError(`${manifestPath} names ${part}, which lies outside the plugin. Move it inside.`);
  };
  const present = (parts: string[]): string[] => [...new Set(parts.map(inside))].filter((path) => existsSync(path));
  const ownSkill = existsSync(join(root, 'SKILL.md')) ? ['.'] : [];
  return {
    name,
    version,
    description: description ?? undefined,
    root,
    skills: present(['skills', ...ownSkill, ...skills]),
    commands: present(commands ?? ['commands']),
    agents: present(agents ?? ['agents']),
    hooks: [
      ...new Set([...present(['hooks/hooks.json']), ...hooks.map((h) => (typeof h === 'string' ? inside(h) : h))]),
    ],
    module: tongs ? inside(tongs) : present([DEFAULT_MODULE])[0],
  };
}

export const isPlugin = (folder: string): boolean => PARTS.some((part) => existsSync(join(folder, part)));
