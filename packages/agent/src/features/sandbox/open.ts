import type { Tree } from '@tongs/foundation';
import { isInside } from '@tongs/foundation/paths';
import { Network } from '@tongs/task/network';
import { GitPart, type OpenPart, Sandbox } from '@tongs/task/sandbox';
import { changeableFolders, mayLeaveSandbox, writableFolders } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';
import { confinesCommands } from './feature.ts';
import { pathRemedies } from './path-remedies.ts';
import { secretVariables } from './secret-variables.ts';
import { uncoveredRemedy } from './uncovered-remedy.ts';
import { userSetup } from './user-setup.ts';

/** Wires the one sandbox that commands, language servers and external agents share. */
export function openSandbox(host: Host): Sandbox {
  const { workspace, options, childEnv, text, permissions, disk, rulebook, audit, secrets } = host;
  const { settings, home, userHome, warn } = workspace;
  const deniedPaths = permissions.deniedPaths.bind(permissions);
  const mayLeave = mayLeaveSandbox(workspace, options);
  const { allowManagedDomainsOnly, strictAllowlist } = settings.sandbox?.network ?? {};
  const isManaged = (source: string): boolean =>
    workspace.layers.some(({ owner, path }) => owner === 'managed' && path === source);
  const listing = () =>
    allowManagedDomainsOnly || strictAllowlist
      ? rulebook.all().filter(({ source }) => !allowManagedDomainsOnly || isManaged(source))
      : undefined;
  const network: OpenPart = (enclosure) =>
    new Network(enclosure, {
      ...userSetup(workspace, options, childEnv),
      rules: () => rulebook.all(),
      loginFiles: () => sandbox.guard.standIns.originals,
      listing,
      grant: (rules, lasting) => permissions.grant(rules, lasting),
      main: host.main,
      expected: confinesCommands(host),
      audit,
      secrets,
      text,
      mayLeave,
    });
  const { checkpoints } = host;
  /** A worktree's commands reach the user's files only by a merge. */
  const uncovered = ({ id, root }: Tree) => {
    const all = (id === workspace.tree.id && checkpoints.lookout?.uncovered()) || [];
    // Making the project's parent writable says nothing of the project's own data.
    const lifts = (folder: string, path: string) =>
      path === folder || (isInside(path, folder) && !(isInside(root, folder) && isInside(path, root)));
    return all.filter(({ path }) => !writableFolders(workspace).some((folder) => lifts(folder, path)));
  };
  const remedies = {
    path: pathRemedies({ permissions, text, mayLeave }),
    uncovered: uncoveredRemedy(checkpoints, text),
  };
  const sandbox: Sandbox = new Sandbox({
    parts: [
      secretVariables(workspace, secrets, text),
      (enclosure) =>
        new GitPart(enclosure, { home, userHome, deniedPaths, text, knownIn: (added) => host.secrets.knownIn(added) }),
      network,
    ],
    shell: { name: () => settings.shell, env: childEnv },
    home,
    userHome,
    addedFolders: () => changeableFolders(workspace, options),
    uncovered: (tree) => uncovered(tree).map(({ path }) => path),
    histories: () => checkpoints.lookout?.histories() ?? [],
    events: () => checkpoints.lookout?.watch,
    onPolicy: (policy, { callId }) => checkpoints.noteSealed(callId, [...policy.hidden, ...policy.protected]),
    deniedPaths,
    onEnvFile: (path) => permissions.noteSecretFile(path),
    view: disk,
    readGrants: (tree, agent) => permissions.readGrants(tree, agent),
    mask(path, content) {
      permissions.noteSecretFile(path);
      return secrets.mask(content);
    },
    remedy(blocked, spec, signal) {
      const gap =
        blocked.writing && !spec.readOnly && uncovered(spec.tree).find(({ path }) => isInside(blocked.path, path));
      return gap ? remedies.uncovered(gap, spec, signal) : remedies.path(blocked, spec, signal);
    },
    text,
    warn,
  });
  return sandbox;
}
