import type { IncomingMessage } from 'node:http';

/** The time between two batches, and the same for packets that come too fast to read their words. */
const FRAME_MS = 33;
const FLOOD_FRAME_MS = 100;
const FLOOD_PACKETS_A_SECOND = 100;
/** A reply opens with a few events that hold no words, and its first words must not wait behind them. */
const UNGATHERED = 8;

/** A chunked body ends with `0\r\n\r\n`. */
const mayEndBody = (bytes: Buffer): boolean => bytes[bytes.length - 5] === 0x30;

/**
 * Lets a response's packets through in batches, while they come in quick succession. Its start, its end and whatever
 * follows a pause pass at once. Parsed and shown one by one, they would cost a fast reply 50% more CPU.
 */
export function gatherPackets(incoming: IncomingMessage): void {
  // Only a chunked body shows where it ends without being parsed.
  if (incoming.complete || incoming.headers['transfer-encoding'] !== 'chunked') return;
  const { socket } = incoming;
  const { push } = socket;
  const held: Buffer[] = [];
  let count = 0;
  let timer: NodeJS.Timeout | undefined;

  const release = (): void => {
    if (held.length) push.call(socket, Buffer.concat(held.splice(0)));
  };
  // A broken socket takes no more, though the reply may be whole.
  const salvage = (): void => {
    if (held.length && !socket.readableLength) socket.emit('data', Buffer.concat(held.splice(0)));
  };
  const onTime = (waitedMs: number): void => {
    const ms = (1000 * held.length) / waitedMs > FLOOD_PACKETS_A_SECOND ? FLOOD_FRAME_MS : FRAME_MS;
    timer = held.length ? setTimeout(onTime, ms, ms) : undefined;
    release();
  };
  socket.push = (bytes: Buffer | null): boolean => {
    if (timer && bytes && !mayEndBody(bytes)) return held.push(bytes) > 0;
    if (++count > UNGATHERED) timer ??= setTimeout(onTime, FRAME_MS, FRAME_MS);
    release();
    return push.call(socket, bytes);
  };
  socket.prependListener('error', salvage);
  // The connection goes on to serve other requests.
  incoming.once('close', () => {
    clearTimeout(timer);
    socket.off('error', salvage).push = push;
  });
}
