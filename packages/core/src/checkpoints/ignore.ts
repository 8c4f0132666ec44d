import { existsSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { UserError } from '@tongs/foundation';
import { recordsOf, tryGit } from '@tongs/foundation/processes';

const MAX_PATHSPECS = 100;

/** Asks git which folders are ignored or tracked, each in the repository that it lies in. It only reads. */
export class IgnoreRules {
  readonly #root: string;
  readonly #storePath: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(root: string, storePath: string, env: NodeJS.ProcessEnv) {
    this.#root = root;
    this.#storePath = storePath;
    this.#env = env;
  }

  /** Paths are absolute. */
  ignored(folders: string[], signal?: AbortSignal): Promise<Set<string>> {
    return this.#askEach(folders, (top, paths) => this.#ignoredIn(top, paths, signal));
  }

  /** Those that hold a tracked file. */
  tracked(folders: string[], signal?: AbortSignal): Promise<Set<string>> {
    return this.#askEach(folders, async (top, paths) => {
      if (!existsSync(join(top, '.git'))) return [];
      const only = paths.length > MAX_PATHSPECS ? [] : paths;
      const args = ['--literal-pathspecs', 'ls-files', '-z', '--', ...only];
      const files = `\0${(await tryGit(args, { cwd: top, env: this.#env, signal })).stdout}`;
      return paths.filter((path) => files.includes(`\0${path.slice('./'.length)}/`));
    });
  }

  async #askEach(folders: string[], ask: (top: string, paths: string[]) => Promise<string[]>): Promise<Set<string>> {
    const tops = new Map([[this.#root, this.#root]]);
    const topOf = (folder: string): string => {
      const top =
        tops.get(folder) ?? (folder === '/' || existsSync(join(folder, '.git')) ? folder : topOf(dirname(folder)));
      tops.set(folder, top);
      return top;
    };
    const byTop = new Map<string, string[]>();
    for (const folder of folders) {
      const top = topOf(dirname(folder));
      if (!byTop.has(top)) byTop.set(top, []);
      // The dot keeps a leading colon from being read as pathspec magic.
      byTop.get(top)?.push(`./${relative(top, folder)}`);
    }
    const found = new Set<string>();
    for (const [top, paths] of byTop) {
      for (const path of await ask(top, paths)) found.add(join(top, path));
    }
    return found;
  }

  async #ignoredIn(top: string, paths: string[], signal?: AbortSignal): Promise<string[]> {
    const check = async (asked: string[], before: string[], after: string[]): Promise<string[]> => {
      const input = [asked.map((path) => `${path}\0`).join('')];
      const call = { cwd: top, env: this.#env, input, signal };
      const { code, stdout, stderr } = await tryGit([...before, 'check-ignore', '-z', '--stdin', ...after], call);
      // It exits with 1 when none is ignored.
      if (code !== 0 && code !== 1) throw new UserError(`git failed: ${stderr.trim()}`);
      return recordsOf(stdout);
    };
    const isRepository = existsSync(join(top, '.git'));
    const matched = await check(isRepository ? paths : ['.', ...paths], [], ['--no-index']).catch(() => undefined);
    // Outside a repository, or in a folder that its repository ignores, only the tree's own .gitignore files count.
    if (!matched || matched.includes('.')) {
      return check(paths, [`--git-dir=${this.#storePath}`, '--work-tree=.'], ['--no-index']);
    }
    // With the index, git spares the folders that hold tracked files. That is slow, so only these few are asked.
    return matched.length ? check(matched, [], []).catch(() => matched) : [];
  }
}
