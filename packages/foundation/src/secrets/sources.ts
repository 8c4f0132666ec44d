import { statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Secrets } from '../contracts/guards.ts';
import { readTextFile } from '../files/index.ts';
import { findSecretFiles, foldersDownTo, isEnvFile, readableEntries } from '../paths/index.ts';
import { isSecretVariable, URL_PASSWORD } from './shapes.ts';

const MAX_FOLDERS = 400;

/** Installs must read these, so they are no secret files, but they often hold a registry's token. */
const PACKAGE_SETTINGS = /\/\.(?:npmrc|yarnrc\.yml)$/;

/** `parseEnv` makes blank space part of the next name. */
const NOT_BLANK = /\S.*/g;

/** A line of an INI, YAML or JSON file that gives a name a value. */
const SETTING = /(?<![\w-])([\w-]+)"?[ \t]*[=:][ \t]*["']?([^\s"',]+)/g;

/** Teaches the masker the values in the environment and in the project's secret files. */
export class SecretSources {
  readonly #secrets: Secrets;
  /** The folder where tongs started, and those above it in the tree. */
  readonly #folders: string[];
  /** The files read so far, with the time of their last change. */
  readonly #read = new Map<string, number>();
  #foldersChanged: string | undefined;

  constructor(secrets: Secrets, env: NodeJS.ProcessEnv, { root, cwd }: { root: string; cwd: string }) {
    this.#secrets = secrets;
    this.#folders = [root, ...foldersDownTo(root, cwd)];
    learnVariables(secrets, env, false);
    this.#learnEnvFiles(this.#topFiles());
  }

  /** Catches up with changed files. The deeper folders are searched once, so that start-up need not. */
  refresh(): void {
    for (const path of this.#read.keys()) this.learnFile(path);
    const changed = this.#folders.map((folder) => statSync(folder, { throwIfNoEntry: false })?.ctimeMs).join();
    if (changed !== this.#foldersChanged)
      this.#learnEnvFiles(this.#foldersChanged ? this.#topFiles() : this.#allFiles());
    this.#foldersChanged = changed;
  }

  learnFile(path: string): void {
    let text: string;
    // A command may be about to create it.
    if (!this.#read.has(path)) this.#read.set(path, 0);
    try {
      const changed = statSync(path).ctimeMs;
      if (this.#read.get(path) === changed) return;
      this.#read.set(path, changed);
      text = readTextFile(path) ?? '';
    } catch {
      // A file that tongs cannot read, its tools cannot show.
      return;
    }
    if (isEnvFile(path)) learnVariables(this.#secrets, parseEnv(text.match(NOT_BLANK)?.join('\n') ?? ''), true);
    else this.#secrets.mask(text);
    // This also finds the values that are commented out, or set twice.
    for (const [, name = '', value] of text.matchAll(SETTING)) learnVariables(this.#secrets, { [name]: value }, false);
  }

  #topFiles(): string[] {
    return this.#folders.flatMap((folder) => readableEntries(folder).map(({ name }) => `${folder}/${name}`));
  }

  #allFiles(): string[] {
    return this.#folders.flatMap(
      (tree) => findSecretFiles(tree, MAX_FOLDERS, (path) => PACKAGE_SETTINGS.test(path)).files,
    );
  }

  #learnEnvFiles(paths: string[]): void {
    for (const path of paths) if (isEnvFile(path) || PACKAGE_SETTINGS.test(path)) this.learnFile(path);
  }
}

/** Remembers the secret ones among variables or HTTP headers. With `byLooks`, a generated value counts by any name. */
export function learnVariables(secrets: Secrets, variables: NodeJS.ProcessEnv, byLooks: boolean): void {
  for (const [written, given = ''] of Object.entries(variables)) {
    const [name, value] = [written.replaceAll('-', '_'), given.replace(/^(?:Bearer|Basic|Token) +/i, '')];
    if (isSecretVariable(name, value, byLooks)) secrets.remember(name, value);
    else if (value.includes('@'))
      for (const [, password = ''] of value.matchAll(URL_PASSWORD)) secrets.remember(`${name}-password`, password);
  }
}
