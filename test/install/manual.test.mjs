import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { references } from '../../scripts/references/pages.mjs';
import { lacks } from '../support/machine.mjs';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { openTerminal } from '../support/terminal.mjs';

describe('the references', () => {
  let pages;
  let helps;
  beforeAll(async () => {
    ({ pages, helps } = await references());
  });

  test('say what the code does (if not, run `npm run references`)', () => {
    for (const [path, text] of Object.entries(pages)) expect(readFileSync(join(REPOSITORY, path), 'utf8')).toBe(text);
  });

  test('name every option that a help lists', () => {
    const entries = pages['docs/cli.md'].split(/^(?=tongs )/m);
    for (const { name, help } of helps) {
      const entry = entries.find((text) => text.startsWith(name));
      for (const [, flag] of help.matchAll(/^ {2}(?:-\w, )?(--(?!help)[\w-]+)/gm)) expect(entry).toContain(flag);
    }
  });

  test('come from a help that has examples for every command and subcommand', () => {
    expect(helps.map(({ name }) => name)).toEqual(expect.arrayContaining(['tongs', 'tongs doctor', 'tongs mcp add']));
    expect(helps.filter(({ help }) => !/^Examples:\n {2}.*tongs/m.test(help))).toEqual([]);
  });
});

test('the lockfile names no host', () => {
  expect(readFileSync(join(REPOSITORY, 'pnpm-lock.yaml'), 'utf8')).not.toMatch(/tarball:|registry\./);
});

const COMPLETIONS = [
  ['tongs doc', 'tongs doctor'],
  ['tongs --trust mcp rem', 'tongs --trust mcp remove'],
  ['tongs --permission-mode acc', 'tongs --permission-mode acceptEdits'],
  ['tongs mcp add --scope pro', 'tongs mcp add --scope project'],
  ['tongs undo --dr', 'tongs undo --dry-run'],
  ['tongs skills --plugin-d', 'tongs skills --plugin-dir'],
  ['tongs --mcp-config ser', 'tongs --mcp-config servers.json'],
  ['tongs completion fi', 'tongs completion fish'],
];

async function withScript(shell) {
  const project = makeProject({ 'servers.json': '{}' });
  project.write('~/script', (await project.run(['completion', shell])).stdout);
  return project;
}

test.for([
  ['bash', ['--norc'], ''],
  ['zsh', ['-f'], 'autoload compinit; compinit -u;'],
])('Tab completes in %s', async ([shell, flags, setUp], { skip }) => {
  skip(lacks(shell));
  const tui = openTerminal(await withScript(shell), [], { command: [shell, ...flags], columns: 200 });
  tui.type(`${setUp} source ~/script; tongs() { echo "ran: tongs $*."; }; echo re''ady\r`);
  await tui.waitFor('\nready');
  for (const [typed, completed] of COMPLETIONS) {
    tui.type(`${typed}\t\r`);
    await tui.waitFor(`ran: ${completed}.`);
  }
});

test.skipIf(lacks('fish'))('fish completes', async () => {
  const project = await withScript('fish');
  const script = ['source ~/script', ...COMPLETIONS.map(([typed]) => `complete -C '${typed}'`)].join(';');
  const { stdout } = await project.spawn('fish', ['--no-config', '-c', script]).finished;
  expect(stdout.match(/^\S+/gm)).toEqual(COMPLETIONS.map(([, completed]) => completed.split(' ').at(-1)));
});
