// What the conformance suite runs: the built tongs, with a scripted model that calls the server's tools.
import { fileURLToPath } from 'node:url';
import { createAgent } from 'tongs';
import { call } from '../../test/support/model/server.mjs';
import { makeScratch } from '../../test/support/scratch.mjs';

const MAX_SIGN_INS = 3;
const context = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? '{}');
const oauth = {
  clientId: context.client_id,
  clientSecret: context.client_secret,
  clientMetadataUrl: 'https://conformance-test.local/client-metadata.json',
};

const scratch = makeScratch();
scratch.env.BROWSER = fileURLToPath(new URL('browser.mjs', import.meta.url));
const replies = [];
await scratch.serve(() => replies.shift() ?? 'Done.');
const agent = createAgent({
  cwd: scratch.root,
  env: scratch.env,
  attended: true,
  permissionMode: 'bypassPermissions',
  mcpServers: { suite: { type: 'http', url: process.argv.at(-1), oauth } },
});
let status;
agent.subscribe((event) => {
  status = event.status?.mcpServers?.[0].status ?? status;
  if (event.type === 'notice') console.error(event.text);
  if (event.type !== 'question') return;
  const { initial, choices } = event.question;
  agent.send({ type: 'answer', id: event.id, answer: initial ?? choices?.[0].value ?? 'text' });
});

async function callTools() {
  const { text } = await agent.run('/mcp suite');
  const listed = [...text.matchAll(/^- `(.+?)`/gm)].map(([, name]) => ({
    name,
    arguments: name === 'add_numbers' ? { a: 2, b: 3 } : {},
  }));
  replies.push(...(context.toolCalls ?? listed).map((tool) => call(`mcp__suite__${tool.name}`, tool.arguments)));
  await agent.run('Call the tools.');
}

try {
  await callTools();
  for (let signIns = 0; status === 'needs-auth' && signIns < MAX_SIGN_INS; signIns++) {
    const { outcome, text } = await agent.run('/mcp login suite');
    if (outcome !== 'done') throw new Error(text);
    await callTools();
  }
} finally {
  await agent.close();
  await scratch.cleanUp();
}
