import { createHash } from 'node:crypto';
import { closeSync, constants, type Dirent, fstatSync, openSync, readFileSync, type Stats } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { isEnvFile, isInside, isTemplate, mayHoldLogin, readableEntries, statOf } from '../paths/index.ts';
import { gitNow } from '../processes/git.ts';

const MAX_BYTES = 1024 * 1024;

const FOR_TESTS =
  /(?:^|\/)_*(?:tests?|specs?|e2e|fixtures?|test[-_]?(?:data|ing|fixtures|certs|keys)|mocks?|cypress)_*\/|(?:^|[/._-])(?:test|testing|e2e|ci)(?:\.\w+)?$/i;

/**
 * Tells the files that have a secret's name, but are there for tests: `.env.test`, or a key under `test/`.
 * Only one that is just as it was committed counts, so a real secret that is moved or pasted there stays hidden.
 * An env file or a file of settings that nobody has filled in yet is as harmless.
 */
export class Fixtures {
  readonly #env: NodeJS.ProcessEnv;
  readonly #verdicts = new Map<string, { stamp: string; committed: boolean }>();
  /** Git's listing of the folder that was last asked about, since fixtures lie together. */
  #listed: { folder: string; text: string } | undefined;

  constructor(env: NodeJS.ProcessEnv) {
    this.#env = env;
  }

  has(path: string, root: string): boolean {
    if (isInside(path, root) && (isEnvFile(path) || mayHoldLogin(path)) && isBlank(path)) return true;
    const stats = isInside(path, root) && FOR_TESTS.test(relative(root, path)) ? statOf(path) : undefined;
    if (!stats?.isFile() || stats.size > MAX_BYTES) return false;
    const stamp = `${stats.ino} ${stats.ctimeMs}`;
    const known = this.#verdicts.get(path);
    const committed = known?.stamp === stamp ? known.committed : this.#isCommitted(path);
    this.#verdicts.set(path, { stamp, committed });
    return committed;
  }

  #isCommitted(path: string): boolean {
    const folder = dirname(path);
    try {
      const text = readFileSync(path, 'latin1');
      // Git may have given it Windows's line ends.
      const entries = [text, text.replaceAll('\r\n', '\n')].flatMap(blobIds).map((id) => ` ${id}\t${basename(path)}\0`);
      const isListed = (): boolean => entries.some((entry) => this.#listed?.text.includes(entry));
      if (this.#listed?.folder === folder && isListed()) return true;
      this.#listed = { folder, text: gitNow(['ls-tree', '-z', 'HEAD'], { cwd: folder, env: this.#env }) };
      return isListed();
    } catch {
      return false;
    }
  }
}

/** Whether it is empty, or the same as a template beside it. */
function isBlank(path: string): boolean {
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size > MAX_BYTES) return false;
  const folder = dirname(path);
  const isCopied = ({ name }: Dirent): boolean => isTemplate(name) && isCopyOf(path, stats, join(folder, name));
  return !stats.size || readableEntries(folder).some(isCopied);
}

/** A command could make the template a link to a secret file. */
function isCopyOf(path: string, { size, ino }: Stats, template: string): boolean {
  let file: number | undefined;
  try {
    file = openSync(template, constants.O_NOFOLLOW | constants.O_NONBLOCK);
    const stats = fstatSync(file);
    return stats.size === size && stats.ino !== ino && readFileSync(file).equals(readFileSync(path));
  } catch {
    return false;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

const blobIds = (bytes: string): string[] =>
  ['sha1', 'sha256'].map((kind) => createHash(kind).update(`blob ${bytes.length}\0${bytes}`, 'latin1').digest('hex'));
