import { type AgentHook, externalKind } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';
import { leaveSession } from './session.ts';

const ownCompaction: AgentHook = {
  name: 'external agent',
  beforeCompact: (_, { scope }) =>
    externalKind(scope.definition) && { action: 'block', reason: `${scope.definition.id} compacts its own context.` },
};

export const externalAgents: Feature = () => ({ hooks: [leaveSession, ownCompaction] });
