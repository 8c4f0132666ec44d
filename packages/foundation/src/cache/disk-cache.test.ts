import { mkdtempSync, readdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { DiskCache } from './disk-cache.ts';

function scratch(maxBytes?: number) {
  const home = mkdtempSync(join(tmpdir(), 'tongs-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const files = () => readdirSync(join(home, 'cache/test')).map((name) => join(home, 'cache/test', name));
  return { home, files, cache: new DiskCache<string>(home, 'test', maxBytes) };
}

test('a value outlives its cache object, and a damaged file is a miss', () => {
  const { home, cache, files } = scratch();
  cache.set('../key', 'value');
  expect(new DiskCache(home, 'test').get('../key')).toBe('value');
  for (const file of files()) writeFileSync(file, '{"cut');
  expect(cache.get('../key')).toBeUndefined();
});

test('past the cap the least recently used value goes, and an oversized one displaces nothing', () => {
  const { cache, files } = scratch(250);
  for (const key of ['a', 'b']) cache.set(key, key.repeat(100));
  for (const file of files()) utimesSync(file, 1, 1);
  cache.get('a');
  cache.set('c', 'c'.repeat(100));
  cache.set('d', 'd'.repeat(300));
  expect(['a', 'b', 'c', 'd'].filter((key) => cache.get(key))).toEqual(['a', 'c']);
});
