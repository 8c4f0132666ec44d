import { type AgentDefinition, type AgentHook, externalKind, type ModelInfo } from '@tongs/foundation';
import { externalModel } from '@tongs/provider/external';
import { leaveSession } from '../external/session.ts';
import type { Feature } from './host.ts';

/** An external agent's model needs no key of tongs's. `remembered` counts only if it was this kind of agent's. */
export function modelIfExternal(agent: AgentDefinition, chosen = agent.model, remembered = ''): ModelInfo | undefined {
  const kind = externalKind(agent);
  return kind && externalModel(kind, chosen ?? (remembered.startsWith(`${kind}/`) ? remembered : undefined));
}

const ownCompaction: AgentHook = {
  name: 'external agent',
  beforeCompact: (_, { scope }) =>
    externalKind(scope.definition) && { action: 'block', reason: `${scope.definition.id} compacts its own context.` },
};

export const externalAgents: Feature = () => ({ hooks: [leaveSession, ownCompaction] });
