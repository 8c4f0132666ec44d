import type { AgentDefinition, Conversation, Permissions } from '@tongs/foundation';
import type { Prompter } from '../thread/runner.ts';
import type { Feature } from './host.ts';
import type { Basics } from './services.ts';

export interface PromptService extends Prompter {
  /** The agent that `--agent` names, else the conversation's, else the default. */
  mainDefinition(conversation: Conversation): Promise<AgentDefinition>;
  /** The built-in agents, the user's, the project's and the plugins'. */
  definitions(): Promise<AgentDefinition[]>;
}

export async function wirePrompter(_basics: Basics, _permissions: Permissions): Promise<PromptService> {
  const definition = { id: 'default', name: 'tongs', description: 'The coding agent.', source: 'built-in' };
  return {
    mainDefinition: async () => definition,
    definitions: async () => [definition],
    identity: (scope) => scope.definition.id,
    system: async () => ['You are tongs.'],
    message: async (text) => text,
    neutralise: (text) => text,
  };
}

export const prompts: Feature = () => ({});
