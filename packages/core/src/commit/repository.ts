import { ToolError } from '@tongs/foundation';
import { type ProgramResult, tryGit } from '@tongs/foundation/processes';

export interface ChangedFile {
  /** From the top of the repository. */
  path: string;
  /** git's letters for the index and the working tree. `.` means unchanged and `?` untracked. */
  staged: string;
  unstaged: string;
  /** Its blobs in HEAD and in the index, if it is there. */
  headBlob?: string;
  indexBlob?: string;
  indexMode?: string;
}

/** The user's own repository, with their configuration. No hook runs through it. */
export class Repository {
  readonly top: string;
  readonly env: NodeJS.ProcessEnv;

  constructor(top: string, env: NodeJS.ProcessEnv) {
    this.top = top;
    this.env = env;
  }

  static async around(folder: string, env: NodeJS.ProcessEnv, signal: AbortSignal): Promise<Repository> {
    const found = await new Repository(folder, env).attempt(['rev-parse', '--show-toplevel'], signal);
    if (found.code !== 0) throw new ToolError(`There is no git repository to commit to. ${found.stderr.trim()}`);
    return new Repository(found.stdout.replace(/\n$/, ''), env);
  }

  async attempt(args: string[], signal: AbortSignal, input?: string): Promise<ProgramResult> {
    const { top, env } = this;
    const result = await tryGit(args, { cwd: top, env, signal, input, variables: env });
    return { ...result, stdout: result.stdout.toString() };
  }

  async git(args: string[], signal: AbortSignal, input?: string): Promise<string> {
    const { code, stdout, stderr } = await this.attempt(args, signal, input);
    if (code !== 0) throw new ToolError(`git failed:\n${stdout}${stderr}`.trim());
    return stdout;
  }

  /** The answer without its line end, or nothing if git has none. */
  async ask(args: string[], signal: AbortSignal): Promise<string | undefined> {
    const { code, stdout } = await this.attempt(args, signal);
    return (code === 0 && stdout.trimEnd()) || undefined;
  }

  head(signal: AbortSignal): Promise<string | undefined> {
    return this.ask(['rev-parse', '--quiet', '--verify', 'HEAD'], signal);
  }

  async changes(signal: AbortSignal): Promise<ChangedFile[]> {
    const flags = ['--porcelain=v2', '-z', '--no-renames', '--untracked-files=all', '--ignore-submodules=dirty'];
    const records = (await this.git(['status', ...flags], signal)).split('\0');
    return records.flatMap((record): ChangedFile[] => {
      const fields = record.split(' ');
      // An untracked folder is listed only when it is a repository of its own.
      if (fields[0] === '?') return record.endsWith('/') ? [] : [{ path: record.slice(2), staged: '.', unstaged: '?' }];
      if (fields[0] === 'u') {
        throw new ToolError(`${fields.slice(10).join(' ')} has a merge conflict. Resolve and stage it, then commit.`);
      }
      if (fields[0] !== '1') return [];
      const [staged = '.', unstaged = '.'] = fields[1] ?? '';
      const [headBlob, indexBlob] = fields.slice(6, 8).map((id) => (/^0+$/.test(id) ? undefined : id));
      return [{ path: fields.slice(8).join(' '), staged, unstaged, headBlob, indexBlob, indexMode: fields[4] }];
    });
  }
}

export const literal = (path: string): string => `:(literal)${path}`;
