import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { makeScratch, REPOSITORY } from '../../test/support/scratch.mjs';
import { cliPage, helpTree } from './cli.mjs';
import { settingsPage } from './settings.mjs';
import { slashCommandsPage } from './slash-commands.mjs';

const formatted = (path, input) =>
  execFileSync(join(REPOSITORY, 'node_modules/.bin/biome'), ['format', `--stdin-file-path=${path}`], {
    cwd: REPOSITORY,
    input,
    encoding: 'utf8',
  });

/** The text of each generated file by its path, and the help of each command. */
export async function references() {
  const scratch = makeScratch();
  const tongs = async (...args) => {
    const { code, stdout, stderr } = await scratch.run(args);
    if (code !== 0) throw new Error(`tongs ${args.join(' ')} failed: ${stderr}`);
    return stdout;
  };
  try {
    await scratch.serve([]);
    const schema = await tongs('schema');
    const helps = await helpTree(tongs);
    const texts = {
      'docs/cli.md': cliPage(helps),
      'docs/slash-commands.md': slashCommandsPage(await tongs('-p', '/help')),
      'docs/settings.md': settingsPage(JSON.parse(schema)),
      'docs/settings.schema.json': schema,
    };
    const pages = Object.fromEntries(Object.entries(texts).map(([path, text]) => [path, formatted(path, text)]));
    return { pages, helps };
  } finally {
    await scratch.cleanUp();
  }
}
