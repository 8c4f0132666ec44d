// Guards the aliases of scripts/build/ against new versions of the dependencies.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';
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

test("a request loads none of zod's translations", async () => {
  const project = makeProject();
  await project.serve(['Hi.']);
  await project.run(['-p', 'hello']);
  const chunks = join(REPOSITORY, 'dist/chunks');
  const translated = readdirSync(chunks).filter((chunk) =>
    readFileSync(join(chunks, chunk), 'utf8').includes('Adresse'),
  );
  // The code cache names the chunks that were loaded.
  const loaded = readdirSync(project.path('~/.tongs/cache/code'), { recursive: true }).join();
  expect([translated.length > 0, loaded.includes('main.cjs')]).toEqual([true, true]);
  expect(translated.filter((chunk) => loaded.includes(chunk))).toEqual([]);
});
