// A stdio server that answers by hand, so that it can break the specification as real ones do.
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const {
  tools = [],
  delayMs = 0,
  silent,
  refusal,
  pidFile,
  stateless,
} = JSON.parse(readFileSync(process.argv[2], 'utf8'));
const STATELESS = '2026-07-28';
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));

if (pidFile) {
  appendFileSync(pidFile, `${process.pid} ${process.ppid} `);
  // It stays when its input ends.
  setTimeout(() => {}, 120_000);
}
console.log('A log line that does not belong on stdout');

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true } },
    serverInfo: { name: 'fixture', version: '1' },
  }),
  ...(stateless && { 'server/discover': () => ({ supportedVersions: [STATELESS], capabilities: { tools: {} } }) }),
  'tools/list'({ cursor = 0 } = {}) {
    const end = Number(cursor) + 64;
    return { tools: tools.slice(cursor, end), nextCursor: end < tools.length ? String(end) : undefined };
  },
  'tools/call'({ name, arguments: input }) {
    if (input.die) {
      console.error('out of memory');
      process.exit(3);
    }
    if (input.flood) return { content: [{ type: 'text', text: 'x'.repeat(11 * 2 ** 20) }] };
    if (input.burst)
      process.stdout.write('{"jsonrpc":"2.0","method":"notifications/tools/list_changed"}\n'.repeat(input.burst));
    if (input.add) {
      tools.push({ name: input.add, inputSchema: { type: 'object' } });
      send({ method: 'notifications/tools/list_changed' });
    }
    return {
      content: [{ type: 'text', text: `${process.env.WHO ?? 'fixture'} ran ${name} ${JSON.stringify(input)}` }],
    };
  },
};

if (delayMs) await new Promise((resolve) => setTimeout(resolve, delayMs));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (refusal) send({ id, error: { code: -32603, message: refusal } });
  else if (stateless && method === 'initialize') send({ id, error: { code: -32601, message: 'Method not found' } });
  else if (!silent && methods[method]) {
    const framing = stateless && { resultType: 'complete', ttlMs: 0, cacheScope: 'private' };
    send({ id, result: { ...methods[method](params), ...framing } });
  }
}
