import type { AuditLog, Permissions, Secrets } from '@tongs/foundation';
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
    hides: () => false,
  };
  const secrets: Secrets = {
    mask: (text) => text,
    stream: () => ({ push: (chunk) => chunk, flush: () => '' }),
    unmask: (text) => text,
  };
  return { permissions, secrets, audit: { record() {} }, childEnv: workspace.env };
}

export const permissions: Feature = () => ({});
