import { expect, test } from 'vitest';
import { portableSchema } from './schema.ts';

const property = (schema: unknown, rest = {}) => portableSchema({ properties: { p: schema }, ...rest })?.properties;

test.each([
  ['a boolean enum', { type: 'boolean', enum: [true] }, { type: 'boolean', description: '(one of [true])' }],
  ['properties on a string', { type: 'string', properties: { x: {} }, required: ['x'] }, { type: 'string' }],
  ['an array without items', { type: 'array' }, { type: 'array', items: {} }],
  ['a list of types', { type: ['string', 'null'] }, { anyOf: [{ type: 'string' }, { type: 'null' }] }],
  ['a constant', { const: 'a' }, { type: 'string', enum: ['a'] }],
  ['a remote reference', { $ref: 'https://example.invalid/s.json' }, {}],
])('%s is adapted', (_, given, adapted) => {
  expect(property(given)).toEqual({ p: adapted });
});

test('references are inlined, and a cycle is cut', () => {
  const $defs = { node: { type: 'object', properties: { next: { $ref: '#/$defs/node' } } } };
  expect(property({ $ref: '#/$defs/node' }, { $defs })).toEqual({
    p: { type: 'object', properties: { next: { type: 'object' } } },
  });
});

test('a root anyOf becomes one object that requires only what every choice does', () => {
  const choice = (name: string) => ({ properties: { id: {}, [name]: {} }, required: ['id', name] });
  expect(portableSchema({ anyOf: [choice('a'), choice('b')] })).toEqual({
    type: 'object',
    properties: { id: {}, a: {}, b: {} },
    required: ['id'],
  });
});

test('references that multiply are given up on', () => {
  const $defs = Array.from({ length: 40 }, (_, i) => ({ anyOf: Array(2).fill({ $ref: `#/$defs/${i + 1}` }) }));
  expect(property({ $ref: '#/$defs/0' }, { $defs })).toBeUndefined();
});
