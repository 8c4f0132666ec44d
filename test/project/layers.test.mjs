import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';

test('the layer check names imports that go sideways, upwards or around the exports', async () => {
  const project = makeProject({
    'core/src/fine.ts': "import { a } from '@tongs/foundation';",
    'core/src/sideways.ts': "import { b } from '@tongs/task/sandbox';",
    'task/src/upwards.ts': "await import('@tongs/agent');",
    'cli/src/around.ts': "export * from '../../core/src/fine.ts';",
  });
  const { code, stdout } = await project.spawn(process.execPath, [join(REPOSITORY, 'scripts/check-layers.mjs'), '.'])
    .finished;
  expect([code, stdout.match(/\w+(?=\.ts imports)/g)]).toEqual([1, ['around', 'sideways', 'upwards']]);
});
