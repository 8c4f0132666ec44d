import { Network } from '@tongs/task/network';
import { GitPart, type OpenPart, Sandbox } from '@tongs/task/sandbox';
import { addedFolders, chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';
import { confinesCommands } from './feature.ts';
import { pathRemedies } from './path-remedies.ts';
import { userSetup } from './user-setup.ts';

/** Wires the one sandbox that commands, language servers and external agents share. */
export function openSandbox(host: Host): Sandbox {
  const { workspace, options, childEnv, text, permissions, disk, rulebook, audit, secrets } = host;
  const { settings, home, userHome, warn } = workspace;
  const deniedPaths = permissions.deniedPaths.bind(permissions);
  const mayLeave = chosenExecutor(workspace, options) !== 'sandbox';
  const network: OpenPart = (enclosure) =>
    new Network(enclosure, {
      ...userSetup(workspace, options, childEnv),
      rules: () => rulebook.all(),
      grant: (rules, lasting) => permissions.grant(rules, lasting),
      main: host.main,
      expected: confinesCommands(host),
      audit,
      secrets,
      text,
      mayLeave,
    });
  return new Sandbox({
    parts: [
      (enclosure) =>
        new GitPart(enclosure, { home, userHome, deniedPaths, text, knownIn: (added) => host.secrets.knownIn(added) }),
      network,
    ],
    shell: { name: () => settings.shell, env: childEnv },
    home,
    userHome,
    addedFolders: () => addedFolders(workspace, options, (layer) => layer.sandbox?.writable),
    deniedPaths,
    onEnvFile: (path) => permissions.noteSecretFile(path),
    view: disk,
    readGrants: (tree) => permissions.readGrants(tree),
    remedy: pathRemedies({ permissions, text, mayLeave }),
    text,
    warn,
  });
}
