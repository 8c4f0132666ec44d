import type { ChangedFile } from '@tongs/foundation';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inert } from '../../terminal/inert.ts';
import type { Key } from '../../terminal/keys.ts';
import { widthOf } from '../../terminal/layout.ts';
import { ReviewScreen } from './screen.ts';

const fileOf = (path: string, hunks: string[][]): ChangedFile => ({
  path,
  change: 'update',
  added: 1,
  removed: 1,
  version: '',
  hunks: hunks.map((lines, at) => ({ oldStart: 1 + at * 50, newStart: 1 + at * 50, lines })),
});

function opened(files: ChangedFile[], size: { columns: number; rows: number }): ReviewScreen {
  const screen: ReviewScreen = new ReviewScreen({
    cwd: () => '/',
    size: () => ({ ...size }),
    send: ({ of, type }) => screen.show({ of, root: '/', files: type === 'revert' ? files.slice(1) : files }),
    edit: async () => {},
    close() {},
  });
  screen.open({ scope: 'request' });
  return screen;
}

test('side by side, a changed line stands beside the one that is most like it', () => {
  const file = fileOf('a.js', [['-return tax(net);', '+// Rounded once.', '+return round(tax(net));']]);
  const { rows } = opened([file], { columns: 160, rows: 10 }).frame();
  expect(inert(rows.join('\n'))).toMatch(
    /│ +1 \+ \/\/ Rounded once\..*\n.*1 - return tax\(net\); +│ +2 \+ return round/,
  );
});

test('whatever is pressed and whatever the files hold, the frame fits the window and commands nothing', () => {
  const text = fc.constantFrom('a = 1;', '', '\t東京'.repeat(30), 'x'.repeat(400), '\x1b[2J\r\u202e', '/* open');
  const line = fc.tuple(fc.constantFrom(' ', '+', '-'), text).map((parts) => parts.join(''));
  const path = fc.constantFrom('a.js', 'b\n\x1b[2J.py', `${'深い/'.repeat(30)}c.ts`);
  const files = fc.uniqueArray(
    fc.tuple(path, fc.array(fc.array(line, { minLength: 1, maxLength: 6 }), { maxLength: 3 })),
    { selector: ([name]) => name },
  );
  const size = fc.record({ columns: fc.integer({ min: 10, max: 170 }), rows: fc.integer({ min: 3, max: 30 }) });
  const key = fc.oneof(
    fc.constantFrom(...'jknpcvxXuwgG/?s東').map((typed): Key => ({ name: 'text', text: typed })),
    fc
      .constantFrom(...'enter escape left right tab pageup pagedown wheeldown ctrl+j'.split(' '))
      .map((name) => ({ name })),
    fc.record({ name: fc.constant('click'), at: fc.record({ x: fc.nat(60), y: fc.nat(20) }) }),
  );
  const steps = fc.array(fc.oneof({ arbitrary: key, weight: 9 }, size), { maxLength: 25, size: 'max' });
  const property = fc.property(files, size, steps, (changed, first, all) => {
    const window = { ...first };
    const screen = opened(
      changed.map(([name, hunks]) => fileOf(name, hunks)),
      window,
    );
    for (const step of all) {
      if ('name' in step) screen.press(step);
      else Object.assign(window, step);
      const { rows, cursor } = screen.frame();
      expect(rows).toHaveLength(window.rows);
      expect(cursor?.y ?? 0).toBeLessThan(window.rows);
      // biome-ignore lint/suspicious/noControlCharactersInRegex: only colours may be there
      expect(rows.filter((row) => widthOf(row) > window.columns || /\x1b(?!\[[\d;]*m)|[\r\n\t]/.test(row))).toEqual([]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
