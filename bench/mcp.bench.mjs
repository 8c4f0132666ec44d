import { openEditor } from '../test/acp/editor.mjs';
import { fixture, manyTools } from '../test/mcp/servers.mjs';
import { call } from '../test/support/model/server.mjs';
import { makeScratch } from '../test/support/scratch.mjs';
import { median, succeed, timed } from './measure.mjs';

async function inScratch(work) {
  const scratch = makeScratch();
  await work(scratch).finally(scratch.cleanUp);
}

export default async function (report) {
  for (const count of [0, 20, 200]) {
    await inScratch(async (scratch) => {
      const model = await scratch.serve(() => 'Done.');
      const mcpServers = count ? { s: fixture(scratch, 's', { tools: manyTools(count) }) } : {};
      scratch.write('~/.tongs/settings.json', { mcpServers });
      await succeed(scratch, ['mcp', 'list']);
      const waits = [];
      await timed(async () => {
        const start = performance.now();
        await succeed(scratch, ['-p', 'hello']);
        waits.push(model.requests.at(-1).at - start);
      });
      report(`First request with ${count} MCP tools`, median(waits.slice(1)), 'ms');
      report(`Its size with ${count} MCP tools`, model.requests.at(-1).bytes, 'bytes');
    });
  }
  await inScratch(async (scratch) => {
    const model = await scratch.serve(({ index }) => (index < 30 ? call('mcp__s__job_1', { index }) : 'Done.'));
    scratch.write('~/.tongs/settings.json', { mcpServers: { s: fixture(scratch, 's', { tools: manyTools(200) }) } });
    await succeed(scratch, ['-p', 'go', '--allowedTools', 'mcp__s']);
    const turns = model.requests.slice(1).map((request, i) => request.at - model.requests[i].finishedAt);
    report('A turn with an MCP call, among 200 tools', median(turns), 'ms');
  });
  await inScratch(async (scratch) => {
    await scratch.serve(() => 'Done.');
    const converse = async () => {
      const editor = await openEditor(scratch);
      await editor.say(await editor.open(), 'hello');
      await editor.quit();
    };
    report('ACP: start, one prompt and exit', await timed(converse), 'ms');
  });
}
