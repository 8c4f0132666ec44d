import { type AgentOptions, HOW_TO_ADD_SEARCH, searchEngine } from '@tongs/agent';
import { listServers } from '@tongs/core/lsp';
import { projectServers } from '@tongs/core/mcp-config';
import type { Workspace } from '@tongs/foundation/settings';
import { reportServers } from '../subcommands/mcp-servers.ts';
import { attempt, type Finding } from './finding.ts';

export async function checkMcpServers(workspace: Workspace, options: AgentOptions): Promise<Finding[]> {
  const unreadable = await attempt('mcp', async () => projectServers(workspace) && []);
  return [...unreadable, ...findingsOf(await reportServers(workspace, options))];
}

function findingsOf(reports: Awaited<ReturnType<typeof reportServers>>): Finding[] {
  if (!reports.length) return [{ name: 'mcp', status: 'absent', detail: 'No servers. `tongs mcp add` adds one.' }];
  return reports.map(({ name: server, status, source, tools, problem }) => {
    const name = `mcp ${server}`;
    if (!problem) return { name, status: 'ok', detail: `tools: ${tools.length}, from ${source}` };
    if (status !== 'failed') return { name, status: 'warning', detail: problem };
    return { name, status: 'fault', detail: problem, cure: `Mend or remove its entry in ${source}.` };
  });
}

/** Looks for the programs and starts none, since one may be the project's own. */
export async function checkLanguageServers(workspace: Workspace): Promise<Finding[]> {
  return listServers(workspace).map(({ name: server, state, programs, extensions }) => {
    const [name, key] = [`lsp ${server}`, `languageServers.${server}`];
    if (state === 'disabled') return { name, status: 'absent', detail: `turned off by ${key}` };
    if (!programs.length || !extensions.length)
      return { name, status: 'fault', detail: `${key} is incomplete.`, cure: 'Give it a command and extensions.' };
    if (state === 'found') return { name, status: 'ok', detail: programs.join() };
    if (!workspace.settings.languageServers?.[server]?.command)
      return { name, status: 'absent', detail: `For errors after each edit, install ${programs[0]}.` };
    return {
      name,
      status: 'fault',
      detail: `${programs[0]} was not found.`,
      cure: `Install it, or give its path in ${key}.command.`,
    };
  });
}

export async function checkWebSearch(workspace: Workspace): Promise<Finding> {
  const [name, cure] = ['web search', HOW_TO_ADD_SEARCH];
  const chosen = searchEngine(workspace);
  if (chosen) return { name, status: 'ok', detail: `${chosen.engine} is set up` };
  if (workspace.settings.webSearch?.engine) return { name, status: 'fault', detail: 'webSearch is incomplete.', cure };
  return { name, status: 'absent', detail: "No engine is set, so only a provider's own search is used.", cure };
}
