import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import type { McpRelay } from '@tongs/foundation';

export function relayTransport(relay: McpRelay): Transport {
  const receive = (message: unknown): void => transport.onmessage?.(message as JSONRPCMessage);
  const transport: Transport = {
    start: async () => relay.listen(receive),
    async send(message) {
      const response = await relay.exchange(message);
      if ('method' in message && 'id' in message) receive(response);
    },
    close: async () => transport.onclose?.(),
  };
  return transport;
}
