// A server that renders each request with a model's real chat template, and fails as llama.cpp does when that raises.
// `.ci/run` installs the templates.
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
import { PNG, talkTo } from './models.mjs';

const FOLDER = process.env.TONGS_TEMPLATES;

function render(template, { body }) {
  const args = [
    join(REPOSITORY, 'test/providers/render-template.py'),
    join(FOLDER, `trl/chat_templates/${template}.jinja`),
  ];
  const env = { PATH: process.env.PATH, PYTHONPATH: FOLDER };
  return spawnSync('python3', args, { input: JSON.stringify(body), env, encoding: 'utf8' });
}

// Nemo's refuses the first call ids, and Gemma 3's the first result.
test.skipIf(!FOLDER && !process.env.TONGS_TEST_ALL).each([
  ['mistral_nemo', 1],
  ['mistral_medium_3_5_v2', 0],
  ['gemma3', 1],
  ['gemma4_v10', 0],
  ['qwen3_coder', 0],
  ['qwen3_8_v2', 0],
])('%s takes a call, steering, an image and a stop', async (template, refusals) => {
  const [prompts, errors] = [[], []];
  const steps = [
    () => {
      agent.send({ type: 'prompt', delivery: 'steer', text: 'Mind the tests.' });
      return { text: 'I will look.', calls: [call('read', { file_path: 'a.txt' })] };
    },
    () => call('read', { file_path: 'a.png' }),
    () => call('read', { file_path: 'b.txt' }),
    () => {
      agent.send({ type: 'stop' });
      return { stallAfter: 0 };
    },
    () => 'Done.',
  ];
  const script = (request) => {
    const { status, stdout, stderr } = render(template, request);
    if (status === 0) return steps[prompts.push(stdout) - 1]();
    errors.push(stderr);
    return { status: 500, error: stderr };
  };
  const options = {
    files: { 'a.png': Buffer.from(PNG, 'base64') },
    model: 'compatible/local',
    settings: { maxRetries: 0 },
  };
  const { agent } = await talkTo('compatible', script, options);
  const { outcome } = await agent.run('Read the files.');
  expect([outcome, ...errors.slice(refusals)]).toEqual(['stopped']);
  expect((await agent.run('Go on.')).text).toBe('Done.');
  expect(errors).toHaveLength(refusals);
  expect(prompts.at(-1)).toMatch(/Read the files.*alpha.*Mind the tests.*a\.png.*(image|IMG).*beta.*Go on/s);
});
