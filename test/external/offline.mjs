// The vendors' agents run only where nothing but loopback exists. The scripted model stays in the test's
// process, and is reached from inside through a socket file.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { test } from 'vitest';
import { cannotRun } from '../support/machine.mjs';
import { makeProject } from '../support/project.mjs';
import { TONGS } from '../support/scratch.mjs';
import { openTerminal } from '../support/terminal.mjs';

const INSIDE = fileURLToPath(new URL('inside.mjs', import.meta.url));
const UNSHARE = [
  process.getuid() ? '-Urn' : '-n',
  'sh',
  '-c',
  'PATH=$PATH:/usr/sbin:/sbin ip link set lo up && exec "$@"',
  'sh',
];

export const offlineTest = test.skipIf(cannotRun(`unshare ${UNSHARE.map((word) => `'${word}'`).join(' ')} true`));

/** A project whose `start`, `run` and `terminal` put tongs in such a namespace. `pid()` is tongs's own process id. */
export async function offlineProject(files, script, options) {
  const project = makeProject(files, { git: true });
  const model = await project.serve(script, options);
  const { port } = new URL(model.url);
  const socket = join(project.base, 'model.sock');
  const bridge = createServer((inner) => {
    const outer = connect(port, '127.0.0.1');
    inner.on('error', () => outer.destroy()).pipe(outer);
    outer.on('error', () => inner.destroy()).pipe(inner);
  });
  await once(bridge.listen(socket), 'listening');
  project.onCleanUp(() => void bridge.close());
  const pidFile = join(project.base, 'pid');
  const offline = (args) => [...UNSHARE, process.execPath, INSIDE, port, socket, pidFile, TONGS, ...args];
  project.start = (args, more) => project.spawn('unshare', offline(args), more);
  project.terminal = (args) => openTerminal(project, [], { command: ['unshare', ...offline(args)] });
  project.pid = () => Number(project.read(pidFile));
  return { project, model };
}
