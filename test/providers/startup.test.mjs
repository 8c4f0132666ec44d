// Guards scripts/build/sdk-aliases.mjs against a new version of an SDK.
import { expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { MODELS, PROVIDERS } from './models.mjs';

const REPORT = "process.on('exit', () => console.error(process.moduleLoadList.join('\\n')));";

test.each(PROVIDERS)('a request to %s loads no heavy part of Node', async (provider) => {
  const project = makeProject({ '~/report.cjs': REPORT });
  await project.serve(['Hi.'], { providers: [provider] });
  const env = { NODE_OPTIONS: `--require ${project.path('~/report.cjs')}` };
  const { stdout, stderr } = await project.run(['-p', 'hello', '--model', MODELS[provider]], { env });
  expect(stdout).toBe('Hi.\n');
  expect(stderr).toContain('NativeModule http\n');
  expect(stderr.match(/.*(undici|NativeModule (zlib|child_process)).*/g)).toBeNull();
  // Google's SDK has a class that extends ReadableStream.
  if (provider !== 'gemini') expect(stderr).not.toContain('webstreams/readablestream');
});
