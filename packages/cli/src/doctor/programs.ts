import { type AgentOptions, chosenExecutor, userSetup } from '@tongs/agent';
import { listFiles } from '@tongs/core/search';
import { messageOf } from '@tongs/foundation';
import { DiskView } from '@tongs/foundation/disk';
import { installedPath } from '@tongs/foundation/files';
import { findProgram } from '@tongs/foundation/processes';
import { childEnvironment } from '@tongs/foundation/secrets';
import type { Workspace } from '@tongs/foundation/settings';
import { ContainerExecutor } from '@tongs/task/container';
import { outputOf } from '@tongs/task/executors';
import { listRegistries } from '@tongs/task/network';
import { sandboxCure, trySandbox } from '@tongs/task/sandbox';
import type { Finding } from './finding.ts';

const RIPGREP_MS = 10_000;

const childEnvOf = ({ env, settings }: Workspace): NodeJS.ProcessEnv => childEnvironment(env, settings);

export function checkGit(workspace: Workspace): Promise<Finding> {
  const name = 'git';
  const cure = 'Install git and put it on the PATH. Undo and worktrees need it.';
  return outputOf(['git', '--version'], childEnvOf(workspace)).then(
    (version) => ({ name, status: 'ok', detail: version.trim() }),
    (error) => ({ name, status: 'fault', detail: `git does not run: ${messageOf(error)}`, cure }),
  );
}

export function checkRipgrep(workspace: Workspace): Promise<Finding> {
  const name = 'ripgrep';
  const cure = 'Install tongs again, without --omit=optional. The grep and glob tools need it.';
  const options = { env: childEnvOf(workspace), signal: AbortSignal.timeout(RIPGREP_MS) };
  return listFiles(installedPath('templates'), options).then(
    () => ({ name, status: 'ok', detail: 'the copy that ships with tongs' }),
    (error) => ({ name, status: 'fault', detail: messageOf(error).split('\n')[0] ?? '', cure }),
  );
}

export async function checkShell({ settings, env }: Workspace): Promise<Finding> {
  const name = 'shell';
  const wanted = settings.shell ? [settings.shell] : ['bash', 'sh'];
  const program = wanted.map((shell) => findProgram(shell, env)).find(Boolean);
  if (program) return { name, status: 'ok', detail: program };
  return {
    name,
    status: 'fault',
    detail: `${wanted[0]} was not found.`,
    cure: 'Install it, or change "shell" in the settings.',
  };
}

export function checkSandbox(workspace: Workspace, options: AgentOptions): Promise<Finding> {
  const name = 'sandbox';
  const { home, userHome, tree } = workspace;
  const env = childEnvOf(workspace);
  return trySandbox(new DiskView({ env, home, userHome, tree })).then(
    () => ({ name, status: 'ok', detail: 'a confined program could not write outside, read a hidden file or connect' }),
    (error) => ({
      name,
      status: chosenExecutor(workspace, options) === 'sandbox' ? 'fault' : 'warning',
      detail: `No sandbox works, so auto mode asks before commands: ${messageOf(error)}`,
      cure: sandboxCure(env),
    }),
  );
}

export async function checkRegistries(workspace: Workspace, options: AgentOptions): Promise<Finding | Finding[]> {
  const name = 'registries';
  const registries = await listRegistries(userSetup(workspace, options, childEnvOf(workspace)));
  if (!registries.length) return { name, status: 'absent', detail: 'No package manager names one.' };
  return registries.map(({ tool, url, hasLogin }) => ({
    name,
    status: 'ok',
    detail: `${tool}: ${url.origin}${url.pathname}${hasLogin ? ', with your login' : ''}`,
  }));
}

export async function checkContainer(workspace: Workspace, options: AgentOptions): Promise<Finding> {
  const name = 'container';
  const { container } = workspace.settings;
  const shell = { name: () => undefined, env: childEnvOf(workspace) };
  try {
    const { engine, image } = await new ContainerExecutor({
      shell,
      settings: () => container,
      folders: () => [],
    }).check();
    return { name, status: 'ok', detail: `${engine.program}, with the image ${image}` };
  } catch (error) {
    const status = chosenExecutor(workspace, options) === 'container' ? 'fault' : container ? 'warning' : 'absent';
    return { name, status, detail: messageOf(error) };
  }
}
