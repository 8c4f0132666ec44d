import { setTimeout as sleep } from 'node:timers/promises';
import { NO_TOKENS, type Provider, type ReplyPart, type ToolMessage, textOf, textPart } from '@tongs/foundation';

export const REQUEST = 'The cart test fails. Fix it.';

export const PROJECT = {
  'cart.mjs': `export function total(items) {
  let sum = 0;
  for (const { price, quantity } of items) sum += price;
  return sum;
}
`,
  'cart.test.mjs': `import { total } from './cart.mjs';

const found = total([{ price: 4, quantity: 3 }, { price: 5, quantity: 1 }]);
console.log(found === 17 ? 'PASS: the total is 17' : \`FAIL: the total is \${found}, not 17\`);
process.exitCode = found === 17 ? 0 : 1;
`,
};

interface Line {
  text: string;
  call?: { name: string; input: Record<string, unknown> };
}

/** Each line that calls a tool gets that tool's real result, so the script claims nothing that did not happen. */
function* script(): Generator<Line, never, ToolMessage | undefined> {
  yield {
    text: '**This demo is a script, not a model.** The tools, the approvals and undo are real, and work in a scratch project that is deleted afterwards.\n\nReading needs no approval.',
    call: { name: 'read', input: { file_path: 'cart.mjs' } },
  };
  const edited = yield {
    text: 'The total ignores the quantity. An edit waits for your approval, and shows its diff.',
    call: {
      name: 'edit',
      input: { file_path: 'cart.mjs', old_string: 'sum += price;', new_string: 'sum += price * quantity;' },
    },
  };
  if (edited?.isError) yield { text: 'The edit was not made, so nothing changed. That ends the script.' };
  else {
    const tested = yield {
      text: 'A command that runs code asks too.',
      call: { name: 'bash', input: { command: 'node cart.test.mjs' } },
    };
    const verdict = tested && textOf(tested).includes('PASS') ? 'The test passes.' : 'The test has not passed.';
    yield { text: `${verdict} \`/undo\` takes back all that this request changed, also what a command changed.` };
  }
  for (;;)
    yield { text: 'This is a script, and cannot answer. Leave with `/exit`, and run `tongs` in your own project.' };
}

/** Plays the script in place of a model, a word every `wordMs`. */
export function scriptedProvider(wordMs: number): Provider {
  const lines = script();
  return {
    async complete({ model, messages }, { signal, onEvent }) {
      const { text, call } = lines.next(messages.findLast((message) => message.role === 'tool')).value;
      for (const word of text.split(/(?<= )/)) {
        if (wordMs) await sleep(wordMs, undefined, { signal });
        onEvent?.({ type: 'text', text: word });
      }
      const content: ReplyPart[] = [textPart(text)];
      if (call) content.push({ type: 'tool_call', id: `demo_${messages.length}`, ...call });
      const usage = { ...NO_TOKENS, costUsd: 0 };
      return { role: 'assistant', content, model: model.name, stopReason: call ? 'tool_calls' : 'end', usage };
    },
  };
}
