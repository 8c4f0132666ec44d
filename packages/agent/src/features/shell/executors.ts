import { type Executor, type TaskRequest, ToolError } from '@tongs/foundation';
import type { ContainerExecutor } from '@tongs/task/container';
import { localExecutor, ptyExecutor } from '@tongs/task/executors';
import { addedFolders, chosenExecutor, mayLeaveSandbox } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';

/** Chooses where each command runs. The sandbox and the container load when they are first chosen. */
export function wireExecutors({ workspace, options, childEnv, sandbox }: Host) {
  const { settings, tree } = workspace;
  const shell = { name: () => settings.shell, env: childEnv };
  const chosen = chosenExecutor(workspace, options);
  let container: ContainerExecutor | undefined;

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
      await sandbox.loaded?.guard.sweep();
      const running = await executor.start(spec, signal);
      return { ...running, exited: running.exited.finally(() => sandbox.loaded?.guard.accept()) };
    },
  });

  return {
    async executorFor({ confined, outsideSandbox, terminal }: TaskRequest): Promise<Executor> {
      if (outsideSandbox && !mayLeaveSandbox(workspace, options)) {
        throw new ToolError(
          'The user or their administrator chose the sandbox for all commands, so none can run outside it.',
        );
      }
      if (confined || (chosen === 'sandbox' && !outsideSandbox)) return sandbox.load();
      if (chosen === 'container') return loadContainer();
      return unconfined(terminal ? ptyExecutor(shell) : localExecutor(shell));
    },
    checkContainer: async () => (await loadContainer()).check(),
    close: async () => container?.close(),
  };
}
