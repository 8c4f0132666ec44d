import { AWS, NO_METADATA, startClouds } from '../test/support/model/clouds.mjs';
import { median, timed } from './measure.mjs';
import { call, inScratch, many, succeed } from './scenes.mjs';

export const title = 'Providers';

const MODELS = [
  'anthropic/claude-sonnet-5-6',
  'openai/gpt-6.2-sol',
  'groq/openai/gpt-oss-120b',
  'gemini/gemini-3.8-flash',
  'ollama/local:8b',
];
const LINES = 40;

/** The milliseconds from the end of a reply to the next request, over the last turns of a conversation. */
async function turnGap(scratch, model, turns) {
  const gaps = [];
  let previous;
  const script = (request) => {
    if (previous) gaps.push(request.at - previous.finishedAt);
    previous = request;
    return request.index < turns
      ? call('read', { file_path: 'a.txt', offset: request.index + 1, limit: LINES })
      : 'Done.';
  };
  await scratch.serve(script, { providers: [model.split('/')[0]], keep: false });
  await succeed(scratch, ['-p', 'go', '--model', model, '--context-window', '1000000']);
  return median(gaps.slice(-15));
}

export default (report) =>
  inScratch({ 'a.txt': many(300, (i) => `const value${i} = compute(${i});\n`).join('') }, async (scratch) => {
    for (const model of MODELS) {
      const [provider] = model.split('/');
      await scratch.serve(() => 'Hi.', { providers: [provider] });
      report(
        `${provider}: one prompt, start to exit`,
        await timed(() => succeed(scratch, ['-p', 'hi', '--model', model])),
        'ms',
      );
      for (const turns of [20, 200]) {
        report(`${provider}: reply to next request, at turn ${turns}`, await turnGap(scratch, model, turns), 'ms', 3);
      }
    }

    const clouds = await startClouds(await scratch.serve(() => 'Hi.', { providers: [] }));
    scratch.onCleanUp(clouds.close);
    const keys = { AWS_ACCESS_KEY_ID: AWS.id, AWS_SECRET_ACCESS_KEY: AWS.secret, AWS_SESSION_TOKEN: AWS.token };
    const env = { ...NO_METADATA, ...keys, AWS_ENDPOINT_URL_BEDROCK_RUNTIME: clouds.url };
    const onBedrock = () => succeed(scratch, ['-p', 'hi', '--model', 'bedrock'], { env });
    report('bedrock, through its credential chain: one prompt, start to exit', await timed(onBedrock), 'ms');
  });
