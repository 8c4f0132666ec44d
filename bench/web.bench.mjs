import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { sampled } from './measure.mjs';
import { call, inScratch, playCalls } from './scenes.mjs';

export const title = 'The web';

const MANUAL = join(process.execPath, '../../lib/node_modules/npm/docs/output/using-npm/config.html');

export default async function (report) {
  const usual = readFileSync(MANUAL, 'utf8');
  const large = usual.replace(/(?<=<body>).*(?=<\/body>)/s, (body) => body.repeat(10));
  for (const page of [usual, large]) {
    await inScratch({}, async (scratch) => {
      const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
      await once(server.listen(0, '127.0.0.1'), 'listening');
      scratch.onCleanUp(() => server.close());
      const calls = [call('web_fetch', { url: `http://127.0.0.1:${server.address().port}/` })];
      const args = ['--allowedTools', 'WebFetch(domain:127.0.0.1)'];
      const time = await sampled(async () => (await playCalls(scratch, calls, { args })).waits[0]);
      report(`the first \`web_fetch\`, ${Math.round(page.length / 1000)} kB of HTML`, time, 'ms');
    });
  }
}
