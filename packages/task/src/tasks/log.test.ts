import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { OutputLog } from './log.ts';

const secrets = { stream: () => ({ push: (chunk: string) => chunk, flush: () => '' }) };

test('however output is split, it is shown whole, or kept whole on disk with the omitted size right', () => {
  const home = mkdtempSync(join(tmpdir(), 'tongs-log-'));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const line = fc.string({ unit: fc.constantFrom('a', 'é', '語', ' ', '\n'), minLength: 1 });
  const property = fc.property(line, fc.nat(20_000), fc.integer({ min: 101, max: 70_000 }), (unit, times, size) => {
    const text = unit.repeat(times);
    const bytes = Buffer.from(text);
    const log = new OutputLog(home, secrets, () => {});
    for (let at = 0; at < bytes.length; at += size) {
      log.write(bytes.subarray(at, at + size));
      log.flush();
    }
    log.close();
    const shown = log.take(24_000);
    const [gap = '', omitted = 0] = shown.match(/\n\[(\d+) bytes omitted.*\]\n/) ?? [];
    expect(gap ? readFileSync(`${log.path}`, 'utf8') : shown).toBe(text);
    expect(Buffer.byteLength(shown) - Buffer.byteLength(gap) + Number(omitted)).toBe(bytes.length);
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});
