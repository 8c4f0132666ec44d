import { expect, test } from 'vitest';
import { checkProps } from './props.ts';

const range = { type: 'number', min: 1, max: 5, defaultValue: 2 };
const shape = { type: 'shape', shape: { size: range, name: { type: 'string', isRequired: true } } };
const either = { type: 'oneOfType', types: ['bool', range] };

test.each([
  [range, 5, 5, ''],
  [range, undefined, 2, ''],
  [range, null, 2, ''],
  [range, 0, 2, 'p: Must be >= 1'],
  [range, 6, 2, 'p: Must be <= 5'],
  [{ type: 'bool', defaultValue: true }, false, false, ''],
  [{ type: 'bool', defaultValue: false }, 'yes', false, 'p: Expected boolean, got string'],
  [{ type: 'string', oneOf: ['a', 'b'] }, 'c', undefined, 'p: Must be one of: a, b'],
  [{ type: 'string', isRequired: true }, undefined, undefined, 'p: Required prop is missing'],
  [{ type: 'string', isRequired: true, defaultValue: 'a' }, undefined, 'a', ''],
  ['string', undefined, undefined, ''],
  ['object', [], undefined, 'p: Expected object, got array'],
  ['object', { a: 1 }, { a: 1 }, ''],
  ['array', [1, 'a'], [1, 'a'], ''],
  [{ type: 'array', max: 1 }, [1, 2], undefined, 'p: Its length must be <= 1'],
  [{ type: 'arrayOf', itemType: 'string', defaultValue: [] }, ['a', 1], [], 'p[1]: Expected string, got number'],
  [{ type: 'arrayOf', itemType: 'string', itemOneOf: ['a'] }, ['b'], undefined, 'p[0]: Must be one of: a'],
  [{ type: 'arrayOf', itemOneOf: [1, 2] }, [2, 3], undefined, 'p[1]: Must be one of: 1, 2'],
  [shape, { name: 'n', size: 9 }, { name: 'n', size: 2 }, 'p.size: Must be <= 5'],
  [shape, undefined, { size: 2 }, ''],
  [{ ...shape, type: 'arrayOf', itemType: 'shape' }, [{}], [{ size: 2 }], 'p[0].name: Required prop is missing'],
  [either, 3, 3, ''],
  [either, 'x', undefined, 'p: Expected bool or number'],
  [{ oneOfType: ['string', 'bool'] }, true, true, ''],
])('%j given %j', (schema, given, used, problem) => {
  const values = given === undefined ? {} : { p: given };
  const { props, problems } = checkProps(values, { propsSchema: { p: schema } });
  expect(props.p).toEqual(used);
  expect(problems.map(({ path, reason }) => `${path}: ${reason}`).join()).toBe(problem);
});

test('defaultProps stand in for a wrong value, and a misspelt prop is named', () => {
  const layout = { propsSchema: { size: range }, defaultProps: { size: 4 } };
  const { props, problems } = checkProps({ size: 'x', szie: 1 }, layout);
  expect([props.size, problems.map(({ path }) => path)]).toEqual([4, ['size', 'szie']]);
});
