import { openEditor } from '../test/acp/editor.mjs';
import { fixture, manyTools } from '../test/mcp/servers.mjs';
import { median, sampled, timed } from './measure.mjs';
import { call, inScratch, many, playCalls, succeed, untilRequest } from './scenes.mjs';

export const title = 'MCP and ACP';

export default async function (report) {
  for (const count of [0, 20, 200, 2000]) {
    await inScratch({}, async (scratch) => {
      const model = await scratch.serve(() => 'Done.');
      const mcpServers = count ? { s: fixture(scratch, 's', { tools: manyTools(count) }) } : {};
      scratch.write('~/.tongs/settings.json', { mcpServers });
      await succeed(scratch, ['mcp', 'list']);
      report(`first request with ${count} MCP tools`, await sampled(() => untilRequest(scratch, model), 7), 'ms');
      report('its size', model.requests.at(-1).bytes, 'bytes');
      if (!count) return;
      const calls = many(30, (index) => call('mcp__s__job_1', { index }));
      const { waits } = await playCalls(scratch, calls, { args: ['--allowedTools', 'mcp__s'] });
      report('a turn that calls one', median(waits), 'ms');
    });
  }
  await inScratch({}, async (scratch) => {
    await scratch.serve(() => 'Done.');
    const converse = async () => {
      const editor = await openEditor(scratch);
      await editor.say(await editor.open(), 'hello');
      await editor.quit();
    };
    report('`tongs acp`: start, one prompt and exit', await timed(converse), 'ms');
  });
}
