import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ContainerExecutor } from '../../packages/task/src/container/index.ts';
import { localExecutor, ptyExecutor } from '../../packages/task/src/executors/index.ts';
import { lacksPodman, lacksSandbox } from '../support/machine.mjs';
import { makeScratch } from '../support/scratch.mjs';
import { bareSandbox, uniqueSleep, withPodman } from './support.mjs';

const EXECUTORS = {
  local: localExecutor,
  pty: ptyExecutor,
  sandbox: (_shell, project) => bareSandbox(project),
  container(shell, project) {
    const { settings } = withPodman(project);
    return new ContainerExecutor({ shell, settings: () => settings, folders: () => [project.root] });
  },
};

const LACKING = { sandbox: lacksSandbox(), container: lacksPodman() };

describe.each(Object.keys(EXECUTORS).filter((kind) => !LACKING[kind]))('the %s executor', (kind) => {
  let project;
  let executor;
  beforeAll(() => {
    project = makeScratch({ 'a folder/in.txt': 'from the host' });
    executor = EXECUTORS[kind]({ name: () => undefined, env: project.env }, project);
  });
  afterAll(async () => {
    await executor.close();
    await project.cleanUp();
  });

  async function start(command, more) {
    const chunks = [];
    const onOutput = (chunk) => chunks.push(Buffer.from(chunk));
    const spec = {
      command,
      cwd: project.root,
      tree: { id: 1, root: project.root, project: project.root },
      onOutput,
      ...more,
    };
    const running = await executor.start(spec, new AbortController().signal);
    return { ...running, output: () => Buffer.concat(chunks).toString().replaceAll('\r', '') };
  }

  test('gives both outputs in order, and the exit code', async () => {
    const run = await start(`echo "it's 語"; echo two >&2; echo '$three'; exit 7`);
    expect(await run.exited).toBe(7);
    await run.ended;
    expect([executor.kind, run.output(), run.lingers()]).toEqual([kind, "it's 語\ntwo\n$three\n", false]);
  });

  test('works on the project, in the folder given', async () => {
    const run = await start('cat in.txt > out.txt; pwd', { cwd: project.path('a folder') });
    await run.ended;
    expect(run.output()).toBe(`${project.path('a folder')}\n`);
    expect(project.read('a folder/out.txt')).toBe('from the host');
  });

  test('streams output and takes input', async () => {
    const run = await start('echo ready; read -r name; echo "hello $name"', { takesInput: true });
    await expect.poll(run.output).toContain('ready');
    run.write('world\n');
    expect(await run.exited).toBe(0);
    expect(run.output()).toContain('hello world');
  });

  test('gives a terminal when asked, and shows its screen', async () => {
    const run = await start(`test -t 0 && printf 'wrong\\rright'`, { terminal: true });
    await run.ended;
    expect(await run.screen()).toBe('right');
  });

  test('stops a command that ignores SIGTERM, with a child in another session', async () => {
    const nap = uniqueSleep();
    const run = await start(`trap '' TERM; setsid ${nap.command} & ${nap.command}; true`);
    await expect.poll(nap.count).toBe(2);
    await run.stop();
    await run.ended;
    expect(nap.count()).toBe(0);
  });

  // A terminal hangs up on its background jobs when the shell ends.
  if (kind === 'pty') return;

  test('returns while a background child runs on, and reports the last folder', async () => {
    const nap = uniqueSleep();
    const folders = [];
    const run = await start(`cd 'a folder'; ${nap.command} & echo up`, { onCwd: (cwd) => folders.push(cwd) });
    expect(await run.exited).toBe(0);
    expect([run.output(), run.lingers(), folders]).toEqual(['up\n', true, [project.path('a folder')]]);
    await expect.poll(nap.count).toBe(1);
    await run.stop();
    expect(nap.count()).toBe(0);
  });
});
