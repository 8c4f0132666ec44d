// An MCP server over stdio with the five tools of a review analysis. Its two analysers wait for each other.
import { createInterface } from 'node:readline';

let release;
const meeting = new Promise((resolve) => {
  release = resolve;
});
let arrived = 0;
const meet = () => (++arrived === 2 ? release() : meeting);

const tools = {
  data_collector: () => 'GREAT cream; AWFUL scent; GREAT price',
  preprocessor: ({ text }) => text.toLowerCase(),
  sentiment_analyzer: async ({ text }) => (await meet()) ?? `positive ${text.match(/great/g).length} of 3`,
  keyword_extractor: async ({ text }) => (await meet()) ?? text.match(/cream|scent|price/g).join(),
  insight_generator: ({ sentiment, keywords }) => `${sentiment} about ${keywords}`,
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'reviews', version: '1' },
  }),
  'tools/list': () => ({ tools: Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } })) }),
  'tools/call': async ({ name, arguments: input }) => ({ content: [{ type: 'text', text: await tools[name](input) }] }),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const answer = methods[method]
    ? { result: await methods[method](params) }
    : { error: { code: -32601, message: 'No such method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
});
