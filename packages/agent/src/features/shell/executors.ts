import { type Executor, type TaskRequest, ToolError, type Tree } from '@tongs/foundation';
import type { ContainerExecutor } from '@tongs/task/container';
import { localExecutor, ptyExecutor } from '@tongs/task/executors';
import type { Sandbox } from '@tongs/task/sandbox';
import { addedFolders, chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';

/** Chooses where each command runs. The sandbox and the container load when they are first chosen. */
export function wireExecutors({ workspace, options, childEnv, text, permissions }: Host) {
  const { settings, home, userHome, tree, warn } = workspace;
  const shell = { name: () => settings.shell, env: childEnv };
  const chosen = chosenExecutor(workspace, options);
  let sandbox: Sandbox | undefined;
  let container: ContainerExecutor | undefined;

  async function loadSandbox(): Promise<Sandbox> {
    const { Sandbox } = await import('@tongs/task/sandbox');
    const deniedPaths = (within: Tree) => permissions.deniedPaths(within);
    const onEnvFile = (path: string) => permissions.noteSecretFile(path);
    const mayLeave = chosen !== 'sandbox';
    sandbox ??= new Sandbox({
      shell,
      home,
      userHome,
      addedFolders: () => addedFolders(workspace, options, (layer) => layer.sandbox?.writable),
      deniedPaths,
      onEnvFile,
      mayLeave,
      text,
      warn,
    });
    return sandbox;
  }

  async function loadContainer(): Promise<ContainerExecutor> {
    const { ContainerExecutor } = await import('@tongs/task/container');
    container ??= new ContainerExecutor({
      shell,
      settings: () => settings.container,
      folders: () => [tree.root, ...addedFolders(workspace, options)],
    });
    return container;
  }

  /** What an approved command creates must not be blamed on a sandboxed task that runs beside it. */
  const unconfined = (executor: Executor): Executor => ({
    ...executor,
    async start(spec, signal) {
      sandbox?.sweep();
      const running = await executor.start(spec, signal);
      return { ...running, exited: running.exited.finally(() => sandbox?.accept()) };
    },
  });

  return {
    async executorFor({ confined, outsideSandbox, terminal }: TaskRequest): Promise<Executor> {
      if (chosen === 'sandbox' && outsideSandbox) {
        throw new ToolError('The user chose the sandbox for all commands, so none can run outside it.');
      }
      if (confined || chosen === 'sandbox') return loadSandbox();
      if (chosen === 'container') return loadContainer();
      return unconfined(terminal ? ptyExecutor(shell) : localExecutor(shell));
    },
    checkContainer: async () => (await loadContainer()).check(),
    loadSandbox,
    sandbox: () => sandbox,
    sandboxPolicy: async (within: Tree) => (await loadSandbox()).policyFor(within),
    close: async () => void (await Promise.all([sandbox?.close(), container?.close()])),
  };
}
