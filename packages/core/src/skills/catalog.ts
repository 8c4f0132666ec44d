import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { messageOf, type Plugin, type SettingSource } from '@tongs/foundation';
import { installedPath, listFolder } from '@tongs/foundation/files';
import { onlyFromPlugins, type Settings } from '@tongs/foundation/settings';
import { readSkill, type Skill, type SkillFile } from './skill.ts';

const MAX_DEPTH = 3;
const MARKDOWN = /\.md$/i;

export interface SkillPlaces {
  home: string;
  userHome: string;
  configFolders: string[];
  trusted: boolean;
  sources: readonly SettingSource[];
  settings: Settings;
  warn(text: string): void;
}

type Origin = Omit<SkillFile, 'path' | 'stem'>;

/** Reads the files anew at each use, so that a skill works as soon as it is saved. */
export class SkillCatalog {
  readonly #places: SkillPlaces;
  readonly #plugins: Plugin[];
  readonly #warned = new Set<string>();

  constructor(places: SkillPlaces, plugins: Plugin[]) {
    this.#places = places;
    this.#plugins = plugins;
  }

  /**
   * Without the built-in ones, and the project's first, as the likeliest to matter here.
   * Of the `count` files, each is read only when the caller gets as far as it.
   */
  byRelevance(): { skills: Iterable<Skill>; count: number } {
    const files = [...this.#installedFiles()];
    const keyOf = ({ namespace, stem }: SkillFile): string => `${namespace}:${stem}`;
    const seen = new Set<string>();
    const winners = files.filter((file) => !seen.has(keyOf(file)) && seen.add(keyOf(file)));
    winners.sort((a, b) => Number(b.source === 'project') - Number(a.source === 'project'));
    return { skills: this.#read(winners), count: winners.length };
  }

  all(): Skill[] {
    const builtIn = this.#skillsIn(installedPath('templates/skills'), { source: 'built-in', namespace: [] });
    return [...this.#read([...this.#installedFiles(), ...builtIn])];
  }

  /** The project's skills that wait for trust. Their files are not read. */
  untrustedCount(): number {
    return this.#places.trusted
      ? 0
      : [...this.#installedFiles(true)].filter(({ source }) => source === 'project').length;
  }

  /** Of two skills with one name, the earlier wins. */
  *#read(files: Iterable<SkillFile>): Generator<Skill> {
    const names = new Set<string>();
    for (const file of files) {
      const skill = this.#orWarn(() => readSkill(file));
      if (!skill || names.has(skill.name)) continue;
      names.add(skill.name);
      yield skill;
    }
  }

  *#installedFiles(trusted = this.#places.trusted): Generator<SkillFile> {
    const { home, userHome, configFolders, sources, settings } = this.#places;
    const nearestFirst = trusted ? configFolders.toReversed() : [];
    const all = [
      { source: 'user', own: home, base: userHome, folder: undefined },
      ...nearestFirst.map((base) => ({ source: 'project', own: join(base, '.tongs'), base, folder: base }) as const),
    ] as const;
    const owners = onlyFromPlugins(settings, 'skills') ? [] : all;
    for (const { own, base, ...origin } of owners.filter(({ source }) => sources.includes(source))) {
      for (const folder of [own, `${base}/.claude`, `${base}/.agents`]) {
        yield* this.#skillsIn(`${folder}/skills`, { ...origin, namespace: [] });
      }
    }
    for (const { own, base, ...origin } of owners) {
      for (const folder of [own, `${base}/.claude`]) {
        yield* this.#commandsIn(`${folder}/commands`, { ...origin, namespace: [] });
      }
    }
    for (const { name, root: pluginRoot, skills, commands } of this.#plugins) {
      const origin: Origin = { source: 'plugin', namespace: [name], pluginRoot };
      for (const path of skills) yield* this.#skillAt(path, basename(path), origin);
      for (const path of commands) yield* this.#commandAt(path, basename(path), origin);
    }
  }

  *#skillsIn(folder: string, origin: Origin, depth = 0): Generator<SkillFile> {
    for (const name of this.#namesIn(folder)) {
      const path = `${folder}/${name}`;
      if (name.toLowerCase() === 'skill.md') yield { ...origin, path, stem: basename(folder) };
      else if (depth < MAX_DEPTH && name !== 'node_modules') yield* this.#skillAt(path, name, origin, depth + 1);
    }
  }

  /** A folder is a skill, or it groups several. */
  *#skillAt(folder: string, stem: string, origin: Origin, depth = 0): Generator<SkillFile> {
    const path = `${folder}/SKILL.md`;
    if (existsSync(path)) yield { ...origin, path, stem };
    else yield* this.#skillsIn(folder, origin, depth);
  }

  *#commandsIn(folder: string, origin: Origin): Generator<SkillFile> {
    for (const name of this.#namesIn(folder)) {
      const inner = MARKDOWN.test(name) ? origin : { ...origin, namespace: [...origin.namespace, name] };
      if (inner.namespace.length <= MAX_DEPTH) yield* this.#commandAt(`${folder}/${name}`, name, inner);
    }
  }

  *#commandAt(path: string, name: string, origin: Origin): Generator<SkillFile> {
    if (MARKDOWN.test(name)) yield { ...origin, path, stem: name.replace(MARKDOWN, '') };
    else yield* this.#commandsIn(path, origin);
  }

  #namesIn(folder: string): string[] {
    const entries = this.#orWarn(() => listFolder(folder)) ?? [];
    return entries.map(({ name }) => name).filter((name) => !name.startsWith('.'));
  }

  #orWarn<Value>(read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      const warning = `A skill was skipped. ${messageOf(error)}`;
      if (!this.#warned.has(warning)) this.#places.warn(warning);
      this.#warned.add(warning);
      return undefined;
    }
  }
}
