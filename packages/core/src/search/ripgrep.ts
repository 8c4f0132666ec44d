import { once } from 'node:events';
import { createRequire } from 'node:module';
import { ToolError } from '@tongs/foundation';
import { forgetLastStat } from '@tongs/foundation/files';
import { spawnOwned } from '@tongs/foundation/processes';

export interface RipgrepOptions {
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
}

interface Run extends RipgrepOptions {
  cwd: string;
  separator: string;
  /** Returning false ends the search. */
  onRecord(record: string): boolean;
}

/** The ignore rules hold outside a repository too. Unreadable files are passed over in silence. */
const ALWAYS = ['--no-config', '--hidden', '--no-require-git', '--no-messages', '--null', '--glob=!.git'];

let program: string | undefined;

/** The package's entry is an ES module that only looks this path up, and loading it would start the module loader. */
function findProgram(): string {
  forgetLastStat();
  const entry = createRequire(import.meta.url).resolve('@vscode/ripgrep');
  return createRequire(entry).resolve(`@vscode/ripgrep-${process.platform}-${process.arch}/bin/rg`);
}

export async function ripgrep(args: string[], { cwd, env, signal, separator, onRecord }: Run): Promise<void> {
  program ??= findProgram();
  const child = spawnOwned(program, [...ALWAYS, ...args], { cwd, env, signal, stdio: ['ignore', 'pipe', 'pipe'] });
  let pending = '';
  let problem = '';
  child.stderr?.setEncoding('utf8').on('data', (chunk: string) => {
    problem = (problem + chunk).slice(0, 2000);
  });
  child.stdout?.setEncoding('utf8').on('data', (chunk: string) => {
    const records = (pending + chunk).split(separator);
    pending = records.pop() ?? '';
    if (!child.killed && !records.every((record) => onRecord(record))) child.kill();
  });
  // 'close' would come a turn of the event loop later.
  const outputs = [child.stdout, child.stderr].map((stream) => stream && once(stream, 'end'));
  const [[code]] = await Promise.all([once(child, 'exit'), ...outputs]);
  if (code === 2 && problem) throw new ToolError(problem.replace(/^rg: /, '').trim());
}

export async function listFiles(root: string, options: RipgrepOptions): Promise<string[]> {
  const paths: string[] = [];
  await ripgrep(['--files'], { ...options, cwd: root, separator: '\0', onRecord: (path) => paths.push(path) > 0 });
  return paths.sort();
}
