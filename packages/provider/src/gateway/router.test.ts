import { expect, test } from 'vitest';
import { KEY, makeProject } from '../../../../test/support/project.mjs';
import { saveKey } from '../keys/index.ts';
import { Endpoints, NoModelError, Router } from './index.ts';

test.each(['anthropic', 'openai', 'gemini'])('a key for %s can be checked, saved and then found', async (provider) => {
  const project = makeProject();
  await project.serve([], { providers: [provider] });
  const env = Object.fromEntries(Object.entries(project.env).filter(([name]) => !name.endsWith('_KEY')));
  const router = () => new Router(new Endpoints({ ...project, env, settings: {}, layers: [] }), { settings: {} });

  await expect(router().resolve()).rejects.toThrow(NoModelError);
  await expect(router().checkKey(provider, 'wrong-key')).rejects.toMatchObject({ kind: 'auth' });
  await router().checkKey(provider, ` ${KEY}\n`);
  saveKey(project.home, provider, KEY);
  expect(await router().resolve()).toMatchObject({ provider });
});
