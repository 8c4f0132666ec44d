import { gitStandIns, Sandbox } from '@tongs/task/sandbox';
import { addedFolders, chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';

/** Wires the one sandbox that commands, language servers and external agents share. */
export function openSandbox(host: Host): Sandbox {
  const { workspace, options, childEnv, text, permissions } = host;
  const { settings, home, userHome, warn } = workspace;
  return new Sandbox({
    parts: [gitStandIns],
    shell: { name: () => settings.shell, env: childEnv },
    home,
    userHome,
    addedFolders: () => addedFolders(workspace, options, (layer) => layer.sandbox?.writable),
    deniedPaths: (tree) => permissions.deniedPaths(tree),
    onEnvFile: (path) => permissions.noteSecretFile(path),
    mayLeave: chosenExecutor(workspace, options) !== 'sandbox',
    text,
    warn,
  });
}
