import { UsageError } from '@tongs/foundation';
import { AuditTrail } from '@tongs/foundation/audit';
import { DiskView } from '@tongs/foundation/disk';
import { isFolder } from '@tongs/foundation/paths';
import { Policy, type PolicyPorts, Rulebook } from '@tongs/foundation/permissions';
import {
  childEnvironment,
  keyVariables,
  learnVariables,
  SecretMasker,
  SecretSources,
  withConfigured,
} from '@tongs/foundation/secrets';
import { addedFolders, changeableFolders, chosenExecutor, folderAt } from '../../host/choices.ts';
import type { Basics, Feature, Guards } from '../../host/host.ts';
import { modeReminder } from './mode-reminder.ts';

/** What only a running agent can tell. */
export type HostFacts = Pick<PolicyPorts, 'sandboxWorks' | 'ownChanges'>;

export async function wireGuards(
  { workspace, options }: Pick<Basics, 'workspace' | 'options'>,
  { sandboxWorks, ownChanges }: HostFacts = { sandboxWorks: async () => false, ownChanges: async () => new Map() },
): Promise<Guards> {
  const { env, settings, home, userHome, tree, cwd, database } = workspace;

  const childEnv = childEnvironment(env, settings);
  const secrets = new SecretMasker();
  // These need no judging, which would cost every start its regular expressions.
  const ownKeys = Object.fromEntries(
    keyVariables(settings).flatMap((name) => (name.endsWith('_KEY') ? [[name, undefined]] : [])),
  );
  const sources = new SecretSources(secrets, { ...env, ...ownKeys }, { root: tree.root, cwd });
  for (const name of keyVariables(settings)) secrets.remember(name, env[name] ?? '');
  secrets.remember('webSearch.apiKey', settings.webSearch?.apiKey ?? '');
  learnVariables(secrets, withConfigured({}, settings));

  const missing = options.addDirs?.find((path) => !isFolder(folderAt(workspace, path)));
  if (missing !== undefined) throw new UsageError(`--add-dir ${missing} is not a folder. Give one that exists.`);

  const refreshSecrets = (): void => sources.refresh();
  const rulebook = new Rulebook(workspace, options);
  const disk = new DiskView({ env: childEnv, home, userHome, tree });
  const permissions = new Policy({
    disk,
    rulebook,
    home,
    userHome,
    start: { tree, cwd },
    childEnv,
    addedFolders: () => addedFolders(workspace, options),
    sandboxWorks: async () => (chosenExecutor(workspace, options) ?? 'sandbox') === 'sandbox' && sandboxWorks(),
    foreignShell: () => (/(?:^|\/)(?:ba|da|z)?sh$/.test(settings.shell ?? 'bash') ? undefined : settings.shell),
    ownChanges,
    writesElsewhere: () => changeableFolders(workspace, options).length > 0,
    onCall: refreshSecrets,
    onSecretFile: (path) => sources.learnFile(path),
  });
  return {
    permissions,
    disk,
    rulebook,
    secrets,
    refreshSecrets,
    audit: new AuditTrail(database, tree.project),
    childEnv,
  };
}

export const permissions: Feature = ({ rulebook, refreshSecrets, workspace, text }) => ({
  // A command may write a new secret and print it, and its result is masked after this hook.
  hooks: [modeReminder(text), { name: 'secrets', afterTool: async () => void refreshSecrets() }],
  slashCommands: () => [
    {
      name: 'permissions',
      description: 'List the rules and approvals in force, or revoke one',
      argumentHint: '[revoke RULE|all|trust]',
      immediate: true,
      run: async (args, context) => ({
        output: await (await import('./command.ts')).permissionsCommand(args, rulebook, workspace, context),
      }),
    },
  ],
});
