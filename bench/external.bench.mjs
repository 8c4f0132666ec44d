import { fileURLToPath } from 'node:url';
import { makeScratch } from '../test/support/scratch.mjs';
import { succeed, timed } from './measure.mjs';

const SMALL = fileURLToPath(new URL('../test/external/acp-agent.mjs', import.meta.url));
const CONFIG = { agents: [{ id: 'small', provider: 'acp', command: 'node', args: [SMALL] }] };

/** A whole run, with the start of the agent's process and the checkpoint around its turn. */
export default async (report) => {
  for (const size of [1000, 10_000]) {
    const files = Array.from({ length: size }, (_, i) => [`src/${i % 100}/${i}.js`, `export default ${i};\n`]);
    const project = makeScratch({ '~/.tongs/tongs.yaml': CONFIG, ...Object.fromEntries(files) });
    const turn = (order) => () =>
      succeed(project, ['-p', order, '--agent', 'small', '--permission-mode', 'bypassPermissions']);
    try {
      report(`an ACP agent's edit among ${size} files`, await timed(turn('write a.txt'), 3), 'ms');
      report(`an ACP agent's reply in ${size} pieces`, await timed(turn(`spell printf %0${size}d 0`), 3), 'ms');
    } finally {
      await project.cleanUp();
    }
  }
};
