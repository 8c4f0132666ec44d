import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { waitAtMost } from '../waiting/index.ts';
import { endGroup, spawnOwned } from './owned.ts';

const MAX_OUTPUT_BYTES = 16 * 1024 * 1024;
/** How long to keep reading after the exit, when a background child holds the pipes open. */
const DRAIN_MS = 200;

export interface ProgramOptions {
  cwd: string;
  env: NodeJS.ProcessEnv;
  signal: AbortSignal;
  input?: string;
}

export interface ProgramResult {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Runs a program to its end and keeps the first 16 MB of each output. Rejects if it cannot start or is aborted. */
export async function runProgram(
  program: string,
  args: string[],
  { cwd, env, signal, input }: ProgramOptions,
): Promise<ProgramResult> {
  signal.throwIfAborted();
  const child = spawnOwned(program, args, { cwd, env, stdio: 'pipe' });
  const stdout = collect(child.stdout);
  const stderr = collect(child.stderr);
  const closed = new Promise((resolve) => child.once('close', resolve));
  // A program may exit without reading its input.
  child.stdin.on('error', () => {}).end(input);
  try {
    const [code] = await once(child, 'exit', { signal });
    await waitAtMost(DRAIN_MS, closed);
    return { code, stdout: stdout(), stderr: stderr() };
  } catch (error) {
    await endGroup(child);
    throw error;
  } finally {
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

function collect(stream: Readable): () => string {
  const chunks: Buffer[] = [];
  let size = 0;
  stream.on('data', (chunk: Buffer) => {
    if (size < MAX_OUTPUT_BYTES) chunks.push(chunk);
    size += chunk.length;
  });
  return () => Buffer.concat(chunks).toString();
}
