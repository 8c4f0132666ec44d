// Rewrites the README's picture: the built program in a pseudo-terminal, with a scripted model and real tools.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { call } from '../test/support/model/server.mjs';
import { makeScratch, REPOSITORY } from '../test/support/scratch.mjs';
import { openTerminal } from '../test/support/terminal.mjs';
import { drawTerminal } from './screenshot/svg.mjs';

const FILES = {
  '~/.tongs/settings.json': { theme: 'dark' },
  'cart.mjs': `export function total(items) {
  return items.reduce((sum, { price, quantity }) => sum + price, 0);
}
`,
  'cart.test.mjs': `import { equal } from 'node:assert';
import { total } from './cart.mjs';

equal(total([{ price: 4, quantity: 3 }]), 12);
console.log('1 passed');
`,
};

const SCRIPT = [
  { calls: [call('grep', { pattern: 'total' }), call('read', { file_path: 'cart.mjs' })] },
  call('edit', { file_path: 'cart.mjs', old_string: 'sum + price', new_string: 'sum + price * quantity' }),
  call('bash', { command: 'node cart.test.mjs' }),
  '`total` ignored the quantity (`cart.mjs:2`). The test passes now.',
];

const project = makeScratch(FILES, { git: true });
try {
  await project.serve(SCRIPT);
  // The opening line then calls the scratch folder `~/project`.
  const env = { HOME: project.base, TONGS_HOME: project.home, COLORTERM: 'truecolor' };
  const tui = openTerminal(project, ['--permission-mode', 'auto'], { columns: 88, rows: 30, env });
  await tui.submit('The cart test fails. Fix it.');
  await tui.waitFor('The test passes now.');
  await tui.idle();
  tui.type('/undo ');
  await tui.waitFor(/^> \/undo.*\n─+\nauto /m);
  writeFileSync(join(REPOSITORY, 'docs/screenshot.svg'), drawTerminal(tui.emulator, tui.text().split('\n').length));
} finally {
  await project.cleanUp();
}
