// A small ACP agent. The last line of a prompt is its order, and it keeps what it hears in $HOME/heard.jsonl.
import { execSync } from 'node:child_process';
import { appendFileSync, existsSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { agent, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';

const hear = (entry) => appendFileSync(`${process.env.HOME}/heard.jsonl`, `${JSON.stringify(entry)}\n`);

async function obey({ params: { sessionId, prompt }, client }) {
  const texts = prompt.map(({ text }) => text);
  hear({ sessionId, texts, pid: process.pid, keys: Object.keys(process.env).filter((name) => name.endsWith('_KEY')) });
  const send = (update) => client.notify('session/update', { sessionId, update });
  const say = (text, sessionUpdate = 'agent_message_chunk') => send({ sessionUpdate, content: { type: 'text', text } });
  const act = async (details, work) => {
    const toolCall = { toolCallId: details.toolCallId ?? '1' };
    await send({ sessionUpdate: 'tool_call', ...toolCall, title: 'Something harmless', ...details });
    const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
    const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options });
    const content = outcome.optionId === 'allow_once' && { type: 'text', text: String(work() ?? '') };
    const result = content ? { status: 'completed', content: [{ type: 'content', content }] } : { status: 'failed' };
    await send({ sessionUpdate: 'tool_call_update', ...toolCall, ...result });
    await say(outcome.optionId);
  };

  const [, verb, rest] = /^(\w+) ?(.*)$/s.exec(texts.at(-1));
  await say('Thinking.', 'agent_thought_chunk');
  if (verb === 'write')
    await act({ kind: 'edit', locations: [{ path: resolve(rest) }] }, () => writeFileSync(rest, 'new'));
  if (verb === 'tour') {
    await act({ toolCallId: 'w', kind: 'edit', locations: [{ path: resolve('own') }] }, () =>
      writeFileSync('own', 'new'),
    );
    for (const command of rest.split(';'))
      await act({ toolCallId: command, kind: 'execute', rawInput: { command } }, () => execSync(command));
    while (!existsSync(`${process.env.HOME}/go`)) await sleep(10);
  }
  if (verb === 'run') await act({ kind: 'execute', rawInput: { command: rest } }, () => execSync(rest));
  if (verb === 'spell') for (const letter of execSync(rest).toString()) await say(letter);
  if (verb === 'cost')
    await send({ sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount: +rest, currency: 'USD' } });
  for (let amount = 1; verb === 'burn' && amount < 9; amount++) {
    await send({ sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount, currency: 'USD' } });
    await act({ toolCallId: `${amount}`, kind: 'execute', rawInput: { command: 'true' } }, () => '');
  }
  if (verb === 'hang') {
    writeFileSync('half.txt', 'half done');
    await send({ sessionUpdate: 'tool_call', toolCallId: '1', title: 'Hang' });
    await new Promise(() => {});
  }
  if (verb === 'crash') {
    console.error('Out of luck.');
    process.exit(3);
  }
  return { stopReason: 'end_turn' };
}

agent({ name: 'small' })
  .onRequest('initialize', () => ({
    protocolVersion: PROTOCOL_VERSION,
    agentCapabilities: { loadSession: !process.argv.includes('--forgetful') },
  }))
  .onRequest('session/new', () => ({ sessionId: crypto.randomUUID() }))
  .onRequest('session/load', async ({ params: { sessionId }, client }) => {
    const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: 'Replayed.' } };
    await client.notify('session/update', { sessionId, update });
    return {};
  })
  .onRequest('session/prompt', obey)
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
