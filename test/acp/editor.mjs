import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Readable, Writable } from 'node:stream';
import { client, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import { TONGS } from '../support/scratch.mjs';

/** The official client, connected to `tongs acp`. `choose(request)` returns the kind or id of the option to pick. */
export async function openEditor(scratch, choose) {
  const child = spawn(process.execPath, [TONGS, 'acp'], { cwd: scratch.base, env: scratch.env });
  const exited = once(child, 'exit');
  const updates = [];
  const { agent } = client({ name: 'editor' })
    .onNotification('session/update', ({ params }) => void updates.push(params.update))
    .onRequest('session/request_permission', async ({ params }) => {
      const kind = await choose(params);
      return {
        outcome: {
          outcome: 'selected',
          optionId: params.options.find((o) => [o.kind, o.optionId].includes(kind)).optionId,
        },
      };
    })
    .connect(ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout)));
  const quit = () => child.stdin.end() && exited;
  scratch.onCleanUp(quit);
  await agent.request('initialize', { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} });
  return {
    agent,
    quit,
    updatesOf: (kind) => updates.filter((update) => update.sessionUpdate === kind),
    open: async (mcpServers = []) => (await agent.request('session/new', { cwd: scratch.root, mcpServers })).sessionId,
    say: (sessionId, text, ...more) =>
      agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }, ...more] }),
  };
}
