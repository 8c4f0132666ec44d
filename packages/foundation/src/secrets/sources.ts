import { statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Secrets } from '../contracts/guards.ts';
import { readTextFile } from '../files/index.ts';
import { findSecretFiles, isEnvFile, readableEntries, secretsRoot } from '../paths/index.ts';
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
  readonly #root: string;
  readonly #userHome: string;
  /** The files read so far, with the time of their last change. */
  readonly #read = new Map<string, number>();
  #rootChanged: number | undefined;

  constructor(secrets: Secrets, env: NodeJS.ProcessEnv, root: string, userHome: string) {
    this.#secrets = secrets;
    this.#root = root;
    this.#userHome = userHome;
    learnVariables(secrets, env, false);
    this.#learnEnvFiles(this.#topFiles());
  }

  /** Catches up with changed files. The deeper folders are searched once, so that start-up need not. */
  refresh(): void {
    for (const path of this.#read.keys()) this.learnFile(path);
    const changed = statSync(this.#root, { throwIfNoEntry: false })?.ctimeMs;
    if (changed !== this.#rootChanged) this.#learnEnvFiles(this.#rootChanged ? this.#topFiles() : this.#allFiles());
    this.#rootChanged = changed;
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
    return readableEntries(this.#root).map(({ name }) => `${this.#root}/${name}`);
  }

  #allFiles(): string[] {
    const trees = new Set([this.#root, secretsRoot(this.#root, this.#userHome)]);
    return [...trees].flatMap(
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
