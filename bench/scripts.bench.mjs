// What a script or the Agent SDK waits for: the two-way stream, and `--json-schema`.
import { createInterface } from 'node:readline';
import { elapsed, median, timed } from './measure.mjs';
import { call, inScratch, many, succeed } from './scenes.mjs';

export const title = 'Scripts';

const TWO_WAY = ['--input-format', 'stream-json', '--output-format', 'stream-json', '--include-partial-messages'];

/** `exchange` writes a line, and waits for one of the type `until`. */
function openStream(scratch) {
  const child = scratch.start(TWO_WAY, { stdin: true });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const exchange = async (line, until) => {
    child.stdin.write(`${JSON.stringify(line)}\n`);
    for (let got; got?.type !== until; ) {
      const { value, done } = await lines.next();
      got = done ? undefined : JSON.parse(value);
      if (done || got.is_error || got.response?.error) throw new Error(value ?? child.output.stderr);
    }
  };
  return {
    initialize: () =>
      exchange({ type: 'control_request', request_id: '1', request: { subtype: 'initialize' } }, 'control_response'),
    say: (content) => exchange({ type: 'user', message: { content } }, 'result'),
    close: () => child.stdin.end() && child.finished,
  };
}

async function twoWay(report, scratch) {
  await scratch.serve(({ text }) => (text.includes('at length') ? { text: 'word '.repeat(5000), chunk: 5 } : 'Hi.'));
  const [starts, waits] = [[], []];
  for (let run = 0; run < 4; run++) {
    const stream = openStream(scratch);
    starts.push(await elapsed(stream.initialize));
    await stream.say('hello');
    await stream.close();
  }
  report('two-way: start, until initialize is answered', median(starts.slice(1)), 'ms');
  const stream = openStream(scratch);
  for (let count = 0; count < 200; count++) waits.push(await elapsed(() => stream.say('hello')));
  report('two-way: a message to its result, at message 200', median(waits.slice(-20)), 'ms');
  report('two-way: a reply in 5000 pieces', await timed(() => stream.say('at length')), 'ms');
  await stream.close();
}

async function structured(report, scratch) {
  await scratch.serve(() => 'Hi.');
  report('-p with a plain answer', await timed(() => succeed(scratch, ['-p', 'go'])), 'ms');
  for (const count of [3, 300]) {
    const fields = (value) => Object.fromEntries(many(count, (n) => [`field${n}`, value]));
    const schema = { type: 'object', properties: fields({ type: 'array', items: { type: 'integer' } }) };
    await scratch.serve(() => call('StructuredOutput', fields(many(20, (n) => n))));
    const args = ['-p', 'go', '--json-schema', JSON.stringify(schema)];
    report(`-p --json-schema with ${count} fields`, await timed(() => succeed(scratch, args)), 'ms');
  }
}

export default async (report) => {
  for (const scene of [twoWay, structured]) await inScratch({}, (scratch) => scene(report, scratch));
};
