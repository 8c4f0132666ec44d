import { once } from 'node:events';
import { Agent, createServer, get, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gatherPackets } from './gather.ts';

const WORDS = Array.from({ length: 30 }, (_, n) => `word${n} `);

/** Each request gets all the words, one in a packet, and stays open. Time stands still unless the test moves it. */
async function serve() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  const server = createServer({ noDelay: true }, (_, response) => response.flushHeaders()).listen(0, '127.0.0.1');
  const agent = new Agent({ keepAlive: true });
  onTestFinished(() => {
    vi.useRealTimers();
    server.close().closeAllConnections();
  });
  await once(server, 'listening');
  return async () => {
    const request = get({ host: '127.0.0.1', port: (server.address() as AddressInfo).port, agent });
    request.on('error', () => {});
    const [, response] = (await once(server, 'request')) as [unknown, ServerResponse];
    const [incoming] = (await once(request, 'response')) as [IncomingMessage];
    gatherPackets(incoming);
    let text = '';
    incoming.on('data', (chunk) => (text += chunk)).on('error', () => {});
    for (const word of WORDS) {
      const before = incoming.socket.bytesRead;
      response.write(word);
      while (incoming.socket.bytesRead === before) await new Promise(setImmediate);
    }
    const closed = new Promise((resolve) => incoming.on('close', resolve));
    return { request, response, closed, text: () => text };
  };
}

test('the first words pass at once, and the others with the next frame', async () => {
  const { text } = await (await serve())();
  expect(text()).toContain('word3 ');
  expect(text()).not.toContain('word29 ');
  await vi.advanceTimersToNextTimerAsync();
  expect(text()).toBe(WORDS.join(''));
});

test('the end waits for no frame, and the connection serves the next request', async () => {
  const ask = await serve();
  for (const isReused of [false, true]) {
    const { request, response, closed, text } = await ask();
    response.end();
    await closed;
    expect([text(), request.reusedSocket]).toEqual([WORDS.join(''), isReused]);
  }
});

test.each(['destroy', 'resetAndDestroy'] as const)('what came before a broken connection is kept: %s', async (how) => {
  const { response, closed, text } = await (await serve())();
  response.socket?.[how]();
  await closed;
  expect(text()).toBe(WORDS.join(''));
});
