import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AgentScope, RunContext } from '@tongs/foundation';
import { expect, onTestFinished, test } from 'vitest';
import { prepareGrep } from './grep.ts';
import { threadsFor } from './threads.ts';

test('a folder is searched with one thread only while it is known to be small', async () => {
  const root = mkdtempSync(join(tmpdir(), 'tongs-threads-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const ports = { text: () => '', env: {}, userHome: root, mayRead: () => true };
  const search = async (glob?: string) => {
    const context = { signal: new AbortController().signal } as RunContext;
    const { text } = await prepareGrep(
      { pattern: 'needle', glob },
      { cwd: root, tree: { root } } as AgentScope,
      ports,
    ).run(context);
    expect(text).toBe('a.js:1:needle');
    return threadsFor(root);
  };
  writeFileSync(join(root, 'a.js'), 'needle\n');
  expect(await search('*.js')).toEqual([]);
  expect(await search()).toEqual(['--threads=1']);
  writeFileSync(join(root, 'large.txt'), 'hay\n'.repeat(1_500_000));
  expect(await search()).toEqual([]);
});
