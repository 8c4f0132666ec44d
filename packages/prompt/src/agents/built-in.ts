import type { AgentDefinition } from '@tongs/foundation';
import { renderText } from '../texts/index.ts';

export const DEFAULT_AGENT = 'default';

const minimal = { id: 'minimal' };
const readOnly = {
  layout: minimal,
  permissionMode: 'plan',
  readOnly: true,
  disallowedTools: ['agent', 'todo'],
} satisfies Partial<AgentDefinition>;

function subAgent(id: string, description: string, fields?: Partial<AgentDefinition>): AgentDefinition {
  return { id, name: id, description, source: 'built-in', prompt: renderText(`sub-agents/${id}`), ...fields };
}

export const BUILT_IN_AGENTS: AgentDefinition[] = [
  { id: DEFAULT_AGENT, name: DEFAULT_AGENT, description: 'The coding agent.', source: 'built-in' },
  subAgent('explore', 'Searches and explains code, read-only.', readOnly),
  subAgent('plan', 'Designs a change, read-only.', readOnly),
  subAgent('general', 'Does any task, edits included.'),
  subAgent('bash', 'Runs commands and sums up their output.', { layout: minimal, tools: ['bash', 'read', 'task*'] }),
  { id: 'claude', name: 'claude', description: 'Claude Code, by its SDK.', source: 'built-in', provider: 'claude' },
  { id: 'codex', name: 'codex', description: 'Codex, by its SDK.', source: 'built-in', provider: 'codex' },
];
