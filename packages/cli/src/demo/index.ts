import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import type { AgentOptions } from '@tongs/agent';
import type { AgentHook } from '@tongs/foundation';
import { childEnvironment } from '@tongs/foundation/secrets';
import { print } from '../terminal/print.ts';
import { PROJECT, REQUEST, scriptedProvider } from './script.ts';

const WORD_MS = 25;

/** Puts the next step into the input box, so that Enter alone leads through the demo. */
const suggestUndo: AgentHook = {
  name: 'demo',
  afterAgent({ reply }, { scope }) {
    const advisesUndo = reply.content.some((part) => part.type === 'text' && part.text.includes('/undo'));
    if (advisesUndo) scope.emit({ type: 'draft', text: '/undo' });
    return undefined;
  },
};

/** Runs the script through a real agent, in a project and a home that are deleted when tongs exits. */
export async function runDemo({ debug }: Pick<AgentOptions, 'debug'>): Promise<void> {
  // The launcher would write its code cache into the user's real home.
  process.env.TONGS_NO_CODE_CACHE = '1';
  const scratch = mkdtempSync(join(tmpdir(), 'tongs-demo-'));
  process.on('exit', () => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));
  const [cwd, home, temporary] = [join(scratch, 'shop'), join(scratch, 'home'), join(scratch, 'tmp')];
  for (const folder of [cwd, home, temporary]) mkdirSync(folder);
  for (const [file, text] of Object.entries(PROJECT)) writeFileSync(join(cwd, file), text);
  // Where a language server is installed, the question about it would come between an edit and its diff.
  mkdirSync(join(home, '.tongs'));
  writeFileSync(
    join(home, '.tongs/settings.json'),
    JSON.stringify({ languageServers: { typescript: { disabled: true } } }),
  );

  const env = {
    ...childEnvironment(process.env, {}),
    HOME: home,
    TONGS_HOME: join(home, '.tongs'),
    TMPDIR: temporary,
    PATH: [dirname(process.execPath), process.env.PATH].join(delimiter),
  };
  const inTerminal = process.stdin.isTTY && process.stdout.isTTY;
  const providers = { demo: scriptedProvider(inTerminal ? WORD_MS : 0) };
  const options = { cwd, env, debug, providers, model: 'demo/script' };
  if (inTerminal)
    await (await import('../tui/index.ts')).runTui(REQUEST, { ...options, hooks: [suggestUndo] }, { resumable: false });
  else await (await import('./narrate.ts')).narrateDemo(options);
  print('\nThat was a script. To work with a model, run `tongs` in your own project.');
}
