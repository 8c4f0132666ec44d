import { join } from 'node:path';
import { type AgentDefinition, type Plugin, UserError } from '@tongs/foundation';
import { filesUnder, type Origin } from '../config/index.ts';
import { BUILT_IN_AGENTS } from './built-in.ts';

const AGENT_FILE = /^(?!readme\.).*\.md$/i;

/** Of two agents with one id, a given one beats the project's, which beats the user's, which beats a built-in one. */
export async function findAgents(
  origins: Origin[],
  plugins: Plugin[],
  warn: (text: string) => void,
  given?: Record<string, unknown>,
): Promise<AgentDefinition[]> {
  const agents = [...BUILT_IN_AGENTS];
  const addMarkdown = async (fileOrFolder: string, plugin?: Plugin): Promise<void> => {
    for (const path of /\.md$/i.test(fileOrFolder) ? [fileOrFolder] : filesUnder(fileOrFolder, AGENT_FILE)) {
      try {
        agents.push(await (await import('./markdown.ts')).readMarkdownAgent(path, plugin));
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
        warn(`${error.message} This agent is left out.`);
      }
    }
  };
  for (const plugin of plugins) for (const path of plugin.agents) await addMarkdown(path, plugin);
  for (const { folder, claudeFolder, config } of origins) {
    await addMarkdown(join(claudeFolder, 'agents'));
    await addMarkdown(join(folder, 'agents'));
    if (!config?.data.agents) continue;
    const { toDefinition } = await import('./fields.ts');
    for (const { id, inline, ...outer } of config.data.agents) {
      agents.push(toDefinition(id, config.file.path, { ...outer, ...inline }));
    }
  }
  if (given) agents.push(...(await import('./fields.ts')).givenAgents(given));
  return [...new Map(agents.map((agent) => [agent.id, agent])).values()];
}

/** By id, else by name or by a plugin's own name for it, in any letter case. */
export function selectAgent(agents: AgentDefinition[], wanted: string): AgentDefinition | undefined {
  const fits = (name: string): boolean => name.toLowerCase() === wanted.toLowerCase();
  return (
    agents.find(({ id }) => id === wanted) ??
    agents.find(({ id, name }) => fits(id) || fits(name)) ??
    agents.find(({ id }) => fits(id.replace(/^.*:/, '')))
  );
}
