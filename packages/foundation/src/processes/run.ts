import { once } from 'node:events';
import { delimiter, isAbsolute, join } from 'node:path';
import { pipeline, Readable, type Writable } from 'node:stream';
import { isProgram } from '../paths/index.ts';
import { waitAtMost } from '../waiting/index.ts';
import { endGroup, spawnOwned } from './owned.ts';

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** How long to keep reading after the exit, when a background child holds the pipes open. */
const DRAIN_MS = 200;

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** An iterable is drawn as the program reads. */
  input?: string | Iterable<string | Buffer>;
}

export interface ProgramResult<Output = string> {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: Output;
  stderr: string;
}

/** Relative entries of `PATH` are skipped: they would let a project supply the program. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  const folders = [...(env.PATH ?? '').split(delimiter).filter(isAbsolute), '/usr/bin', '/bin'];
  return (isAbsolute(name) ? [name] : folders.map((folder) => join(folder, name))).find(isProgram);
}

/** Runs a program to its end and keeps the first 16 MB of each output. Rejects if it cannot start or is aborted. */
export async function runProgram(program: string, args: string[], options: ProgramOptions): Promise<ProgramResult> {
  const result = await runForBytes(program, args, options, false);
  return { ...result, stdout: result.stdout.toString() };
}

/** With `whole`, no output is left out, however long it is and however late it comes. */
export async function runForBytes(
  program: string,
  args: string[],
  { cwd, env, signal, input = '' }: ProgramOptions,
  whole: boolean,
): Promise<ProgramResult<Buffer>> {
  signal?.throwIfAborted();
  const child = spawnOwned(program, args, { cwd, env, stdio: 'pipe' });
  const stdout = collect(child.stdout, whole ? Number.POSITIVE_INFINITY : MAX_OUTPUT_BYTES);
  const stderr = collect(child.stderr, MAX_OUTPUT_BYTES);
  const closed = new Promise((resolve) => child.once('close', resolve));
  // A program may exit without reading its input.
  child.stdin.on('error', () => {});
  const fed = typeof input === 'string' ? void child.stdin.end(input) : feed(input, child.stdin);
  try {
    const [code] = await once(child, 'exit', { signal });
    await (whole ? closed : waitAtMost(DRAIN_MS, closed));
    // The program's own words say more than the broken pipe that its failure causes.
    const unfed = code === 0 && (await fed);
    if (unfed) throw unfed;
    return { code, stdout: stdout(), stderr: stderr().toString() };
  } catch (error) {
    await endGroup(child);
    throw error;
  } finally {
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

/** Resolves to the error, if the input did not all arrive. */
const feed = (input: Iterable<string | Buffer>, stdin: Writable): Promise<unknown> =>
  new Promise((resolve) => pipeline(Readable.from(input, { objectMode: false }), stdin, resolve));

function collect(stream: Readable, maxBytes: number): () => Buffer {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < maxBytes) chunks.push(chunk);
    size += chunk.length;
  });
  return () => Buffer.concat(chunks);
}
