import { GitPart, Sandbox } from '@tongs/task/sandbox';
import { addedFolders, chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';
import { pathRemedies } from './path-remedies.ts';

/** Wires the one sandbox that commands, language servers and external agents share. */
export function openSandbox(host: Host): Sandbox {
  const { workspace, options, childEnv, text, permissions, disk } = host;
  const { settings, home, userHome, warn } = workspace;
  const deniedPaths = permissions.deniedPaths.bind(permissions);
  return new Sandbox({
    parts: [(enclosure) => new GitPart(enclosure, { home, userHome, deniedPaths, text })],
    shell: { name: () => settings.shell, env: childEnv },
    home,
    userHome,
    addedFolders: () => addedFolders(workspace, options, (layer) => layer.sandbox?.writable),
    deniedPaths,
    onEnvFile: (path) => permissions.noteSecretFile(path),
    view: disk,
    readGrants: (tree) => permissions.readGrants(tree),
    remedy: pathRemedies({ permissions, text, mayLeave: chosenExecutor(workspace, options) !== 'sandbox' }),
    text,
    warn,
  });
}
