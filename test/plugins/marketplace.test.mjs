import { expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';

const LISTING = '.claude-plugin/marketplace.json';

function marketplace() {
  const other = makeProject({ 'far/commands/old.md': 'Old.' }, { git: true });
  other.git('tag', 'v1');
  other.git('mv', 'far/commands/old.md', 'far/commands/new.md');
  other.git('commit', '-qm', 'Rename');
  const plugins = [
    { name: 'near', source: './plugins/n' },
    { name: 'far', source: { source: 'git-subdir', url: `file://${other.root}`, path: 'far', ref: 'v1' } },
    { name: 'packaged', source: { source: 'npm', package: 'x' } },
    { name: 'outside', source: '../' },
  ];
  return makeProject({ [LISTING]: { name: 'team', plugins }, 'plugins/n/commands/hi.md': 'Hi.' }, { git: true });
}

test('a plugin is added from a marketplace by folder, URL, or the name that Claude Code knows', async () => {
  const { root } = marketplace();
  const project = makeProject({ '~/.claude/plugins/known_marketplaces.json': { team: { installLocation: root } } });
  for (const source of [`near@${root}`, `near@file://${root}`, 'Near@team', 'far@team'])
    expect(await project.run(['plugins', 'add', source, '--force'])).toMatchObject({ code: 0, stderr: '' });
  expect(
    ['near/commands/hi.md', 'far/commands/old.md'].map((file) => project.exists(`~/.tongs/plugins/${file}`)),
  ).toEqual([true, true]);
});

test('what cannot be added is named', async () => {
  const { root } = marketplace();
  const project = makeProject();
  const causes = {
    'near@nowhere': 'no marketplace "nowhere"',
    [`gone@${root}`]: 'It has: near, far',
    [`packaged@${root}`]: 'only folders and git',
    [`outside@${root}`]: 'has no folder ../',
  };
  for (const [source, cause] of Object.entries(causes))
    expect(await project.run(['plugins', 'add', source])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining(cause),
    });
});
