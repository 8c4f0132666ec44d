// One task through the real Harbor and Podman, with a scripted model. `check.sh` runs it.
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { call } from '../../test/support/model/server.mjs';
import { usePodman } from '../../test/support/podman.mjs';
import { makeScratch } from '../../test/support/scratch.mjs';

const INSTRUCTION = "--help: serve the text `it's $HOME` on port 8377, and leave it running.";
const SERVER = `require('http').createServer((_, out) => out.end("it's $HOME")).listen(8377, '127.0.0.1', () => console.log('up'))`;

// The image is empty, and borrows this machine's programs.
const TASK = {
  'task/instruction.md': INSTRUCTION,
  'task/task.toml': 'version = "1.0"\n[environment]\ndocker_image = "localhost/empty:test"\nworkdir = "/app"\n',
  'task/environment/docker-compose.yaml': {
    services: { main: { network_mode: 'host', stop_grace_period: '1s', volumes: ['/usr:/usr:ro'] } },
  },
  'task/tests/test.sh': `#!/bin/sh
if [ "$(curl -s 127.0.0.1:8377)" = "it's \\$HOME" ]; then echo 1; else echo 0; fi >/logs/verifier/reward.txt\n`,
  'rootfs/etc/passwd': 'root:x:0:0::/root:/bin/bash\n',
};

test('Harbor runs tongs, its verifier finds the server, and its validator takes the trajectory', async (context) => {
  const project = makeScratch(TASK);
  context.after(project.cleanUp);
  for (const name of ['app', 'root', 'tmp', 'usr']) mkdirSync(project.path(`rootfs/${name}`));
  for (const name of ['bin', 'lib', 'lib64', 'sbin']) symlinkSync(`usr/${name}`, project.path(`rootfs/${name}`));
  usePodman(project, project.path('rootfs'), 'localhost/empty:test');
  const usage = { input: 100, output: 10, cacheRead: 50 };
  const steps = [
    call('agent', { subagent_type: 'explore', description: 'Look', prompt: 'Is there a server?' }),
    'None.',
    call('write', { file_path: 'server.js', content: SERVER }),
    call('bash', { command: 'node server.js', run_in_background: true }),
    call('bash', { command: 'curl -s --retry 30 --retry-connrefused --retry-delay 1 127.0.0.1:8377' }),
  ];
  const model = await project.serve(({ index }) => {
    const step = steps[index] ?? 'It runs.';
    return typeof step === 'string' ? { text: step, usage } : { calls: [step], usage };
  });

  const env = {
    PATH: process.env.PATH,
    PYTHONPATH: import.meta.dirname,
    PYTHONDONTWRITEBYTECODE: '1',
    HARBOR_TELEMETRY: '0',
    LITELLM_LOCAL_MODEL_COST_MAP: 'True',
  };
  const succeed = async (program, ...args) => {
    const { code, stdout, stderr } = await project.spawn(program, args, { env }).finished;
    assert.equal(code, 0, stdout + stderr);
  };
  await succeed(
    ...'harbor run --path task --env podman --job-name job --agent tongs_harbor:Tongs --yes'.split(' '),
    ...[
      '--model',
      'anthropic/claude-sonnet-5-6',
      '--ak',
      `package=${process.env.TONGS_PACKAGE}`,
      '--ak',
      'max_turns=9',
    ],
  );

  const trial = join(
    'jobs/job',
    readdirSync(project.path('jobs/job')).find((name) => name.startsWith('task')),
  );
  const result = JSON.parse(project.read(join(trial, 'result.json')));
  assert.equal(result.exception_info, null);
  assert.deepEqual(result.verifier_result.rewards, { reward: 1 });
  assert.ok(model.requests[0].text.includes(INSTRUCTION));
  assert.equal(result.agent_result.n_input_tokens, 150 * model.requests.length);
  const path = join(trial, 'agent/trajectory.json');
  await succeed('python', '-m', 'harbor.utils.trajectory_validator', path);
  assert.equal(JSON.parse(project.read(path)).subagent_trajectories.length, 1);
});
