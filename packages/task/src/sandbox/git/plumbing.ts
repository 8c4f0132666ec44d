import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { RepositoryFolders } from '@tongs/foundation/paths';
import { git } from '@tongs/foundation/processes';

export interface IndexFile {
  bytes: Buffer;
  /** By this time git tells which files may have changed unnoticed. */
  mtime: Date;
}

/** Runs git outside the sandbox, on the real git folder. Paths are Latin-1 text, so that every byte survives. */
export class Plumbing {
  readonly repository: RepositoryFolders;
  readonly #empty: string;
  readonly #index: string;
  readonly #env: NodeJS.ProcessEnv;

  constructor(repository: RepositoryFolders, scratch: string, env: NodeJS.ProcessEnv) {
    this.repository = repository;
    this.#empty = join(scratch, 'empty');
    this.#index = join(scratch, 'index');
    this.#env = env;
  }

  /** With an empty tree and index git runs none of the repository's filters, and without a protocol it fetches nothing. */
  async run(args: string[], input = '', index = join(this.#empty, 'index')): Promise<string> {
    mkdirSync(this.#empty, { recursive: true });
    const place = ['--work-tree=.', `--git-dir=${this.repository.own}`, '--literal-pathspecs'];
    const output = await git([...place, '-c', 'core.splitIndex=false', ...args], {
      cwd: this.#empty,
      env: this.#env,
      input: input && [Buffer.from(input, 'latin1')],
      variables: { GIT_INDEX_FILE: index, GIT_ALLOW_PROTOCOL: '', GIT_NO_REPLACE_OBJECTS: '1' },
    });
    return output.toString('latin1');
  }

  /** The records of `ls-files -z` for an index. */
  async list(index: IndexFile | undefined, args: string[]): Promise<string[]> {
    if (!index) return [];
    this.#load(index);
    return (await this.run(['ls-files', '-z', ...args], '', this.#index)).split('\0').slice(0, -1);
  }

  /** The index after `update-index` has read these records. */
  async update(index: IndexFile, args: string[], records: string[]): Promise<IndexFile> {
    if (!records.length) return index;
    this.#load(index);
    await this.run(['update-index', '-z', ...args], records.map((record) => `${record}\0`).join(''), this.#index);
    return { bytes: readFileSync(this.#index), mtime: index.mtime };
  }

  #load({ bytes, mtime }: IndexFile): void {
    writeFileSync(this.#index, bytes);
    utimesSync(this.#index, mtime, mtime);
  }
}
