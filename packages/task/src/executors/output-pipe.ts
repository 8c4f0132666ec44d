import { closeSync, constants, mkdtempSync, openSync, rmSync } from 'node:fs';
import { Socket, type SocketConstructorOpts } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '@tongs/foundation/processes';
import { outputOf } from './programs.ts';

const O_PATH = 0o10000000;
const BATCH = ['a', 'b', 'c', 'd'];

/** Handles on unlinked FIFOs that no command is using. */
const idle: number[] = [];
const buffer = Buffer.allocUnsafeSlow(65_536);

interface OutputPipe {
  writer: number;
  /** Gives up the writing end. Call it once the child has it, or has failed to start. */
  read(onChunk: (chunk: Buffer) => void): Socket;
}

/**
 * A real pipe for both outputs of a command, which keeps them in order. Node's own "pipes" are sockets,
 * on which Linux refuses `> /dev/stderr`. Reading into one buffer keeps memory flat under any flood.
 */
export async function openOutputPipe(): Promise<OutputPipe | undefined> {
  if (process.platform !== 'linux') return undefined;
  await stockPipes();
  const handle = idle.pop();
  if (handle === undefined) return undefined;
  const path = `/proc/self/fd/${handle}`;
  const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  const writer = openSync(path, constants.O_WRONLY);
  return {
    writer,
    read(onChunk) {
      closeSync(writer);
      const onread = { buffer, callback: (length: number) => onChunk(buffer.subarray(0, length)) };
      const reader = new Socket({ fd, writable: false, onread } as SocketConstructorOpts);
      // Only the end of input proves that no process holds the pipe any more.
      return reader.once('end', () => idle.push(handle)).resume();
    },
  };
}

export async function stockPipes(): Promise<void> {
  // Without a writable temporary folder, commands still run, on Node's sockets.
  if (!idle.length) await makeFifos().catch(() => {});
}

async function makeFifos(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'tongs-pipes-'));
  try {
    const paths = BATCH.map((name) => join(folder, name));
    await outputOf([findProgram('mkfifo', {}) ?? 'mkfifo', ...paths], {});
    idle.push(...paths.map((path) => openSync(path, O_PATH)));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
