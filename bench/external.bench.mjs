import { fileURLToPath } from 'node:url';
import { timed } from './measure.mjs';
import { BYPASS, inScratch, manyFiles, succeed } from './scenes.mjs';

export const title = 'External agents, start to exit';

const SMALL = fileURLToPath(new URL('../test/external/acp-agent.mjs', import.meta.url));
const CONFIG = { agents: [{ id: 'small', provider: 'acp', command: 'node', args: [SMALL] }] };

export default async function (report) {
  for (const size of [1000, 10_000]) {
    const files = manyFiles(size, (i) => [`src/${i % 100}/${i}.js`, `export default ${i};\n`]);
    await inScratch({ '~/.tongs/tongs.yaml': CONFIG, ...files }, async (scratch) => {
      const turn = (order) => timed(() => succeed(scratch, ['-p', order, '--agent', 'small', ...BYPASS]));
      report(`an ACP agent's edit among ${size} files`, await turn('write a.txt'), 'ms');
      report(`an ACP agent's reply in ${size} pieces`, await turn(`spell printf %0${size}d 0`), 'ms');
    });
  }
}
