import { statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lacksPodman } from '../support/machine.mjs';
import { BYPASS, makeProject } from '../support/project.mjs';
import { bash, withPodman } from './support.mjs';

const IN_CONTAINER = ['-p', 'go', '--executor', 'container', ...BYPASS];

test.skipIf(lacksPodman()).each([undefined, 'SIGKILL'])(
  'one offline container serves all commands and is removed (signal: %s)',
  async (signal) => {
    const project = makeProject();
    const { settings, podman } = withPodman(project);
    project.write('~/.tongs/settings.json', { container: settings });
    const end = () => {
      if (signal) child.kill(signal);
      return 'Done.';
    };
    const model = await project.serve([
      bash('echo kept > /tmp/state; touch made; sleep 600 &'),
      bash('cat /tmp/state; pwd; ls /sys/class/net; readlink /bin/sh'),
      end,
    ]);
    const child = project.start(IN_CONTAINER);
    await child.finished;
    expect(model.requests[2].results[1].text).toBe(`kept\n${project.root}\nlo\nbusybox`);
    expect(statSync(project.path('made')).uid).toBe(process.getuid());
    await expect.poll(() => podman('ps', '--all', '--quiet'), { interval: 200 }).toBe('');
  },
);

test('without an engine tongs says so, and runs nothing', async () => {
  const project = makeProject({ '~/.tongs/settings.json': { container: { engine: 'no-such-engine', image: 'any' } } });
  const model = await project.serve([bash('touch made'), 'Done.']);
  expect(await project.run(IN_CONTAINER)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('needs Docker or Podman'),
  });
  expect([model.requests.length, project.exists('made')]).toEqual([0, false]);
});
