import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { plainEntries } from './git-index.ts';

test.for([2, 3, 4])('an index of version %i gives what git knows of each plain file', (version) => {
  const cwd = mkdtempSync(join(tmpdir(), 'tongs-index-'));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const run = (script: string): string =>
    execFileSync('sh', ['-ec', script], { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' }).trim();
  // Every amount of padding, and a name of which version 4 drops more than one byte can say.
  const names = [...[1, 2, 3, 4, 5, 6, 7, 8, 250].map((length) => `d/${'x'.repeat(length)}`), 'größe', 'z'];
  run(`git init -q; mkdir d; for name in ${names.join(' ')} assumed skipped; do echo $name > $name; done
    ln -s z link; git add -A; git update-index --assume-unchanged assumed
    ${version > 2 ? 'git update-index --skip-worktree skipped' : 'git rm -qf skipped'}
    git update-index --index-version ${version}`);

  const index = readFileSync(join(cwd, '.git/index'));
  expect(index.readUInt32BE(4)).toBe(version);
  const expected = names.map((name) => {
    const { ino, size, ctimeMs } = statSync(join(cwd, name));
    const oid = run(`git rev-parse :${name}`);
    return [name, { oid, inode: ino % 2 ** 32, size, changedAt: expect.closeTo(ctimeMs, 2) }];
  });
  expect([...plainEntries(index)]).toEqual(expected);
});
