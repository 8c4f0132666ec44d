import type { AuditLog, Permissions, Secrets } from '@tongs/foundation';
import { childEnvironment, SecretMasker, SecretSources } from '@tongs/foundation/secrets';
import type { Feature } from './host.ts';
import type { Basics } from './services.ts';

export interface Guards {
  permissions: Permissions;
  secrets: Secrets;
  audit: AuditLog;
  /** The environment for every child process: the user's, without the provider keys. */
  childEnv: NodeJS.ProcessEnv;
}

export async function wireGuards({ workspace }: Basics): Promise<Guards> {
  const permissions: Permissions = {
    async judge({ access }, { mode }) {
      const readOnly = access.every(({ kind }) => kind === 'read');
      const edits = mode !== 'default' && access.every(({ kind }) => kind === 'read' || kind === 'write');
      const allowed = readOnly || edits || mode === 'bypassPermissions';
      const decision = mode === 'plan' && !readOnly ? 'deny' : allowed ? 'allow' : 'ask';
      return {
        decision,
        risk: readOnly ? 'safe' : 'unknown',
        reason: `The mode is ${mode}.`,
        source: mode,
        readOnly,
        confined: false,
      };
    },
    grant() {},
    endRequest() {},
    mayRead: () => true,
    addReadable() {},
    hides: () => false,
  };
  const secrets = new SecretMasker();
  new SecretSources(secrets, workspace.env, workspace.root);
  return { permissions, secrets, audit: { record() {} }, childEnv: childEnvironment(workspace.env) };
}

export const permissions: Feature = () => ({});
