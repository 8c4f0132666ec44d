import { type AgentDefinition, externalKind, type ModelInfo } from '@tongs/foundation';
import { externalModel } from '@tongs/provider/external';

/** An external agent's model needs no key of tongs's. `remembered` counts only if it was this kind of agent's. */
export function modelIfExternal(agent: AgentDefinition, chosen = agent.model, remembered = ''): ModelInfo | undefined {
  const kind = externalKind(agent);
  return kind && externalModel(kind, chosen ?? (remembered.startsWith(`${kind}/`) ? remembered : undefined));
}
