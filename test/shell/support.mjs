import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { DiskView } from '../../packages/foundation/src/disk/index.ts';
import { Sandbox } from '../../packages/task/src/sandbox/index.ts';
import { bash } from '../support/play.mjs';
import { usePodman } from '../support/podman.mjs';
import { call } from '../support/project.mjs';

export { bash };

export const task = (name, input) => call('tool_call', { name: `task_${name}`, input });

/** Has the model make the calls one by one, and returns what it was told. A string is a command. */
export async function play(project, steps, options) {
  const model = await project.serve([...steps.map((step) => (typeof step === 'string' ? bash(step) : step)), 'Done.']);
  const agent = project.agent({ permissionMode: 'bypassPermissions', ...options });
  const result = await agent.run('Go.');
  if (result.outcome !== 'done') throw new Error(result.text);
  const { results, text } = model.requests.at(-1);
  return { agent, model, results, texts: results.map((one) => one.text), all: text };
}

/** The sandbox with no agent around it, and no rules. */
export const bareSandbox = ({ env, home, userHome, root }) =>
  new Sandbox({
    parts: [],
    shell: { name: () => undefined, env },
    home,
    userHome,
    addedFolders: () => [],
    uncovered: () => [],
    histories: () => [],
    events: () => undefined,
    onPolicy() {},
    mask: (_path, text) => text,
    view: new DiskView({ env, home, userHome, tree: { id: 1, root, project: root } }),
    readGrants: () => ({ paths: [], reveals: () => false }),
  });

let naps = 0;

/** A `sleep` that no other test runs, so that its processes can be counted from outside any namespace. */
export function uniqueSleep() {
  const seconds = `600.${process.pid}${++naps}1`;
  const isIt = (pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'latin1') === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  return { command: `sleep ${seconds}`, count: () => readdirSync('/proc').filter(Number).filter(isIt).length };
}

/** Gives the project a podman store of its own with a BusyBox image. Returns the `container` settings and a client. */
export function withPodman(project) {
  const folder = join(project.base, 'podman');
  const bin = join(folder, 'rootfs/bin');
  for (const path of [bin, join(folder, 'rootfs/tmp')]) mkdirSync(path, { recursive: true });
  copyFileSync('/bin/busybox', join(bin, 'busybox'));
  for (const applet of execFileSync('/bin/busybox', ['--list'], { encoding: 'utf8' }).trim().split('\n')) {
    if (applet !== 'busybox') symlinkSync('busybox', join(bin, applet));
  }
  const podman = usePodman(project, join(folder, 'rootfs'), 'localhost/busybox:test');
  return { settings: { engine: 'podman', image: 'localhost/busybox:test' }, podman };
}
