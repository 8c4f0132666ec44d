import { type Message, type ModelInfo, NO_TOKENS } from '@tongs/foundation';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anthropic } from '../../../../test/support/model/anthropic.mjs';
import { checkPairs } from '../../../../test/support/model/checks.mjs';
import { encodeTurn } from '../adapters/anthropic/request.ts';
import { sendBody } from '../adapters/body.ts';
import { repairHistory } from './repair.ts';

const model = { name: 'anthropic/own', takesImages: true } as ModelInfo;

const id = fc.constantFrom('a', 'b', 'c', '');
const text = fc.record({ type: fc.constant('text'), text: fc.constantFrom('', ' \n', 'words 語', '🦊'.slice(0, 1)) });
const content = fc.array(fc.oneof(text, fc.constant({ type: 'image', mediaType: 'image/png', data: 'R0lGODlh' })), {
  maxLength: 2,
});
const reasoning = fc.record({
  type: fc.constant('reasoning'),
  text: fc.constant('hm'),
  replay: fc.constantFrom(undefined, { signature: 'QUJD' }),
});
const call = fc.record({
  type: fc.constant('tool_call'),
  id,
  name: fc.constantFrom('read', 'a.b', ''),
  input: fc.constantFrom({}, { half: ['🦊'.slice(1)] }),
});
const history = fc.array(
  fc.oneof(
    fc.record({ role: fc.constant('user'), content }),
    fc.record({ role: fc.constant('tool'), callId: id, name: fc.constant('read'), content, isError: fc.boolean() }),
    fc.record({
      role: fc.constant('assistant'),
      content: fc.array(fc.oneof(text, reasoning, call), { maxLength: 4 }),
      model: fc.constantFrom(model.name, 'other/model'),
      stopReason: fc.constant('end'),
      usage: fc.constant(NO_TOKENS),
    }),
  ),
  { maxLength: 12 },
) as fc.Arbitrary<Message[]>;

test('no stored history makes a request that the provider refuses, and kept bytes equal fresh ones', async () => {
  const property = fc.asyncProperty(history, fc.array(fc.nat(12)), async (messages, lengths) => {
    for (const length of [...lengths, messages.length]) {
      const turns = repairHistory(messages.slice(0, length), model);
      expect(turns).toEqual(repairHistory(structuredClone(messages.slice(0, length)), model));
      const parts = { fields: () => ({ max_tokens: 1 }), basis: [], listName: 'messages', turns, encode: encodeTurn };
      const json = await sendBody(parts, async (bytes) => bytes.toString());
      expect(json).toBe(JSON.stringify({ max_tokens: 1, messages: turns.flatMap(encodeTurn) }));
      expect(json).not.toContain('\\ud');
      const request = { body: JSON.parse(json), headers: { 'x-api-key': 'dummy-key' } };
      const read = anthropic.read(request, { signatures: false }).messages;
      checkPairs(read);
      expect(read.at(-1).role).toBe('user');
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 400 });
});
