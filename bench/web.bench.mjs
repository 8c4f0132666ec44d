import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { makeScratch } from '../test/support/scratch.mjs';
import { median, succeed } from './measure.mjs';

const MANUAL = join(process.execPath, '../../lib/node_modules/npm/docs/output/using-npm/config.html');

export default async (report) => {
  const usual = readFileSync(MANUAL, 'utf8');
  const large = usual.replace(/(?<=<body>).*(?=<\/body>)/s, (body) => body.repeat(10));
  for (const page of [usual, large]) {
    const server = createServer((_, response) => response.writeHead(200, { 'content-type': 'text/html' }).end(page));
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const project = makeScratch();
    try {
      const fetch = { name: 'web_fetch', input: { url: `http://127.0.0.1:${server.address().port}/` } };
      const model = await project.serve(({ results }) => (results.length ? 'Done.' : fetch));
      const times = [];
      for (let run = 0; run < 4; run++) {
        await succeed(project, ['-p', 'go', '--allowedTools', 'WebFetch(domain:127.0.0.1)']);
        const [asked, answered] = model.requests.slice(-2);
        if (answered.results[0].isError) throw new Error(answered.results[0].text);
        times.push(answered.at - asked.finishedAt);
      }
      report(`first web_fetch of ${Math.round(page.length / 1000)} kB of HTML`, median(times.slice(1)), 'ms');
    } finally {
      server.close();
      await project.cleanUp();
    }
  }
};
