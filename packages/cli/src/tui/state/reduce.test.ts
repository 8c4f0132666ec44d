import type { EventBody } from '@tongs/foundation';
import { expect, test } from 'vitest';
import { nextTick, reduce } from './reduce.ts';
import { type Action, initialState } from './state.ts';

const event = (body: EventBody): Action => ({ type: 'event', event: { ...body, agent: 'main' } });
const key = (name: string): Action => ({ type: 'key', key: name.length > 1 ? { name } : { name: 'text', text: name } });
const asks = (id = 'q1', more = {}): Action =>
  event({
    type: 'question',
    id,
    question: {
      kind: 'permission',
      callId: id,
      tool: 'bash',
      title: 'make',
      risk: 'unknown',
      reason: '',
      offer: 'make',
      ...more,
    },
  });
const plan = event({
  type: 'question',
  id: 'q1',
  question: { kind: 'choice', title: 'Carry out this plan?', choices: [{ value: 'yes', label: 'Yes' }] },
});
const typing = (text: string): (Action | number)[] => [...text].flatMap((letter) => [key(letter), 40]);

/** Plays actions and pauses, in milliseconds, against a clock of its own. */
function play(...steps: (Action | number)[]) {
  let state = initialState({ columns: 80, rows: 24 });
  let now = 0;
  const answers: unknown[] = [];
  for (const step of [...steps, 5000]) {
    if (typeof step === 'number') now += step;
    const [next, ...effects] = reduce(state, typeof step === 'number' ? { type: 'tick' } : step, now);
    state = next;
    for (const effect of effects)
      if (effect.type === 'send' && effect.command.type === 'answer') answers.push(effect.command.answer);
  }
  return { state, answers, draft: state.draft.text };
}

test.each([
  ['a digit after a long pause mid-sentence', [...typing('port '), asks(), 9000, ...typing('3')], 'port 3'],
  ['Enter after a long pause mid-sentence', [...typing('yes'), asks(), 9000, key('enter')], ''],
  ['a doubled Enter', [...typing('go'), asks(), key('enter'), 100, key('enter')], ''],
  ['a sentence begun as the modal opens', [asks(), 50, ...typing('2 things')], '2 things'],
  ['a sentence begun under an open modal', [asks(), 9000, ...typing('yes 1')], 'yes 1'],
])('%s approves nothing', (_name, steps, draft) => {
  expect(play(...steps)).toMatchObject({ answers: [], draft });
});

test.each([
  ['a doubled Enter', [...typing('go'), key('enter'), plan, 100, key('enter')], []],
  ['a sentence that starts with a digit', [plan, 50, ...typing('1 more thing')], []],
  ['a digit by itself', [plan, 50, key('1')], ['yes']],
])("the model's own question and %s", (_name, steps, answers) => {
  const asked = [event({ type: 'run_start' }), event({ type: 'user_message', text: 'plan it' })];
  expect(play(...asked, ...steps).answers).toEqual(answers);
});

test('Tab hands the keys to the modal, and the draft stays', () => {
  expect(play(...typing('wait'), asks(), key('tab'), key('3'))).toMatchObject({
    answers: [{ decision: 'always' }],
    draft: 'wait',
  });
});

test('a host can be allowed in every project', () => {
  const { answers } = play(asks('q1', { everywhere: true }), 2000, key('5'));
  expect(answers).toEqual([{ decision: 'always', everywhere: true }]);
});

test('a doubled key does not answer the next modal too', () => {
  expect(play(asks('q1'), asks('q2'), 2000, key('enter'), 80, key('enter')).answers).toEqual([{ decision: 'once' }]);
});

test('Shift+Tab never reaches bypassPermissions', () => {
  const modes = [1, 2, 3, 4].map((presses) => play(...Array(presses).fill(key('shift+tab'))).state.status.mode);
  expect(modes).toEqual(['acceptEdits', 'plan', 'auto', 'default']);
});

test('an idle state needs no tick, and streamed text no new state', () => {
  const delta = event({ type: 'delta', channel: 'text', text: 'a' });
  const { state } = play(event({ type: 'run_start' }), delta);
  expect(reduce(state, delta, 9000)[0]).toBe(state);
  const [idle] = reduce(state, event({ type: 'run_end', result: { outcome: 'done', text: '', turns: 1 } }), 9000);
  expect(nextTick(idle)).toBeUndefined();
});
