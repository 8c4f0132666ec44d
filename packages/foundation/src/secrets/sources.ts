import { statSync } from 'node:fs';
import { parseEnv } from 'node:util';
import type { Secrets } from '../contracts/guards.ts';
import { readTextFile } from '../files/index.ts';
import { findSecretFiles, foldersDownTo, isEnvFile, mayHoldLogin, readableEntries } from '../paths/index.ts';
import { assignments, CUE, urlPasswords } from './assignments.ts';
import { isSecretKind, kindOf } from './names.ts';
import { looksChosen, looksGenerated } from './values.ts';

const MAX_FOLDERS = 400;

/** `parseEnv` makes blank space part of the next name. */
const NOT_BLANK = /\S.*/g;
const NOT_USERNAME = /(?<!"username)"\s*:\s*"([^"]+)"/g;

const NUMBER_OR_PATH = /^(?:\d{1,7}|[.~]?(?:\/[\w.-]{1,20})+)$/;
const NAME = /^[a-z]+(?:[-_.:/ ](?:[a-z]+|v?\d\d?))*$/i;
/** Two short words, or two that end as the name of a cookie or a header does. */
const SHORT_NAME = /^(?:(?=.{0,9}$)[a-z]+-[a-z]+|(?:x-)?[a-z]+-(?:token|key))$/i;

/** Teaches the masker the values in the environment and in the project's secret files. */
export class SecretSources {
  readonly #secrets: Secrets;
  /** The folder where tongs started, and those above it in the tree. */
  readonly #folders: string[];
  /** The paths at the top, which hold the project's own names. */
  readonly #paths: string;
  /** The files read so far, with the time of their last change. */
  readonly #read = new Map<string, number>();
  #foldersChanged: string | undefined;

  constructor(secrets: Secrets, env: NodeJS.ProcessEnv, { root, cwd }: { root: string; cwd: string }) {
    this.#secrets = secrets;
    this.#folders = [root, ...foldersDownTo(root, cwd)];
    const files = this.#topFiles();
    this.#paths = files.join('\n');
    learnVariables(secrets, env, { names: this.#paths });
    this.#learnEnvFiles(files);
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
      // PowerShell's `>>` adds UTF-16 to a file in any encoding.
      text = readTextFile(path)?.replaceAll('\0', '') ?? '';
    } catch {
      // A file that tongs cannot read, its tools cannot show.
      return;
    }
    const envFile = isEnvFile(path);
    const variables: NodeJS.ProcessEnv = envFile ? parseEnv(text.match(NOT_BLANK)?.join('\n') ?? '') : {};
    const ordinary = Object.keys(variables).filter((name) => kindOf(name) === 'ordinary');
    const names = [this.#paths, ...ordinary.map((name) => variables[name]?.replace(/.*@|[?;].*/g, ''))].join('\n');
    learnVariables(this.#secrets, variables, { names, envFile });
    // This also finds the values that are commented out, or set twice.
    for (const { name, value, spaced } of assignments(text))
      if (!spaced && (envFile || kindOf(name) !== 'key')) learnVariables(this.#secrets, { [name]: value }, { names });
    // Composer files each token under its host's name.
    for (const [, value = ''] of path.endsWith('/auth.json') && mayHoldLogin(path) ? text.matchAll(NOT_USERNAME) : [])
      this.#secrets.remember('token', value);
    this.#secrets.mask(text, 'learn');
  }

  #topFiles(): string[] {
    return this.#folders.flatMap((folder) => readableEntries(folder).map(({ name }) => `${folder}/${name}`));
  }

  #allFiles(): string[] {
    return this.#folders.flatMap((tree) => findSecretFiles(tree, MAX_FOLDERS, (path) => mayHoldLogin(path)).files);
  }

  #learnEnvFiles(paths: string[]): void {
    for (const path of paths) if (isEnvFile(path) || mayHoldLogin(path)) this.learnFile(path);
  }
}

interface Origin {
  /** There, a generated value counts by any name. */
  envFile?: boolean;
  /** Text that is no secret. A password that is part of it is one of the project's words. */
  names?: string;
}

/** Remembers the secret ones among variables or HTTP headers. */
export function learnVariables(secrets: Secrets, variables: NodeJS.ProcessEnv, origin: Origin = {}): void {
  for (const [written, given = ''] of Object.entries(variables)) {
    if (given.length < 6) continue;
    const [name, value] = [written.replaceAll('-', '_'), given.replace(/^(?:Bearer|Basic|Token) +/i, '')];
    const learn = (as: string, one: string, reach: Reach): void =>
      reach && secrets.remember(as, one, reach === 'assigned' ? reach : undefined);
    // A URL, or a connection string.
    const inner = value.includes('=') ? [...assignments(value)].filter(({ spaced }) => !spaced) : [];
    inner.push(...urlPasswords(value).map((one) => ({ ...one, bare: true, spaced: false })));
    for (const one of inner) learn(`${name}-${one.name}`, one.value, reachOf(one.name, one.value, origin));
    learn(name, value, reachOf(name, value, { ...origin, envFile: origin.envFile && !inner.length }));
  }
}

type Reach = 'anywhere' | 'assigned' | undefined;

/** Where a variable's value is masked. */
function reachOf(name: string, value: string, { envFile, names = '' }: Origin): Reach {
  if (value.includes('://') && /WEBHOOK/i.test(name)) return 'anywhere';
  if (!envFile && !CUE.test(name) && !/dsn/i.test(name)) return undefined;
  const kind = kindOf(name);
  if (kind === 'ordinary' || /^(?:OLD)?PWD$/.test(name) || NUMBER_OR_PATH.test(value)) return undefined;
  if (!envFile && !isSecretKind(kind)) return undefined;
  if (looksGenerated(value)) return 'anywhere';
  if (SHORT_NAME.test(value) || names.includes(value)) return isSecretKind(kind) ? 'assigned' : undefined;
  if (isSecretKind(kind)) return kind === 'key' && NAME.test(value) ? 'assigned' : 'anywhere';
  if (looksChosen(value)) return 'anywhere';
  // It may be a passphrase, and may as well be the name of a queue.
  return /^[a-z]+(?:[- ][a-z]+){2,}$/i.test(value) ? 'assigned' : undefined;
}
