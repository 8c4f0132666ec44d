import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { call, makeProject } from '../support/project.mjs';
import { REPOSITORY } from '../support/scratch.mjs';

const run = (project, program, args) => promisify(execFile)(program, args, { cwd: project.root, env: project.env });
const example = async (project, name, prompt) =>
  (await run(project, process.execPath, [join(REPOSITORY, `examples/${name}.mjs`), prompt])).stdout;

test('the example tool is called', async () => {
  const project = makeProject({ 'a.txt': 'one two three' });
  await project.serve([call('word_count', { file_path: 'a.txt' }), (request) => request.results[0].text]);
  expect(await example(project, 'tool', 'count')).toBe('3 words\n');
});

test('the example provider answers without a key', async () => {
  expect(await example(makeProject(), 'provider', 'hello')).toContain('HELLO');
});

test('the example hook blocks one write and lets another pass', async () => {
  const project = makeProject();
  const files = ['a.generated.txt', 'b.txt'];
  await project.serve([{ calls: files.map((file_path) => call('write', { file_path, content: 'x' })) }, 'Done.']);
  await example(project, 'hook', 'write');
  expect(files.map(project.exists)).toEqual([false, true]);
});

test('the declarations need no other package, and catch a wrong use', async () => {
  const project = makeProject({
    'use.mts': `import { type AgentEvent, createAgent, defineTool, type PluginExtension, z } from 'tongs';
      const tool = defineTool({
        name: 't', description: 'd', input: z.object({ n: z.int() }),
        // @ts-expect-error n is a number
        prepare: ({ n }) => ({ title: n, access: [], run: async () => ({ text: n.toFixed() }) }),
      });
      export const plugin: PluginExtension = { tools: [tool] };
      createAgent({ tools: [tool] }).subscribe((event: AgentEvent) => event.agent);
      // @ts-expect-error no such mode
      createAgent({ permissionMode: 'other' });`,
  });
  for (const part of ['package.json', 'dist/types']) {
    cpSync(join(REPOSITORY, part), project.path(`node_modules/tongs/${part}`), { recursive: true });
  }
  const args = ['--noEmit', '--strict', '--module', 'nodenext', 'use.mts'];
  const { stdout } = await run(project, join(REPOSITORY, 'node_modules/.bin/tsc'), args).catch((failure) => failure);
  expect(stdout).toBe('');
});

test('a run without a message says what it takes', async () => {
  const project = makeProject();
  await project.serve([]);
  await expect(project.agent().run()).rejects.toThrow('run() takes a message');
});
