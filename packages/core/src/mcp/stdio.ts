import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from '@modelcontextprotocol/client';
import { messageOf } from '@tongs/foundation';
import type { ServerProcess } from './process.ts';

/** The client's own stdio transport ends only the process that it started, and so leaves a wrapper's children. */
export class ProcessTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #process: ServerProcess;
  readonly #buffer = new ReadBuffer();

  constructor(process: ServerProcess) {
    this.#process = process;
  }

  async start(): Promise<void> {
    if (this.#process.fate) throw new Error(this.#process.fate);
    this.#process.child.stdout.on('data', (chunk: Buffer) => this.#read(chunk));
    void this.#process.ended.then(() => this.onclose?.());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#process.child.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    return this.#process.leave();
  }

  #read(chunk: Buffer): void {
    try {
      this.#buffer.append(chunk);
    } catch (error) {
      // Past the size limit a reply is lost, and its request would wait in vain.
      this.#process.fate ??= `it sent too large a message (${messageOf(error)})`;
      return void this.#process.kill();
    }
    while (true) {
      try {
        const message = this.#buffer.readMessage();
        if (!message) return;
        this.onmessage?.(message);
      } catch {
        // Servers log to stdout by mistake. Such a line is skipped.
      }
    }
  }
}
