import { join } from 'node:path';
import { type AgentOptions, findLibrary, findPlugins } from '@tongs/agent';
import { loadTaxonomy } from '@tongs/agent/plans';
import { collectHooks } from '@tongs/core/command-hooks';
import { SkillCatalog } from '@tongs/core/skills';
import { readTextFile } from '@tongs/foundation/files';
import { Rulebook } from '@tongs/foundation/permissions';
import type { Workspace } from '@tongs/foundation/settings';
import { documentsOf, type Library } from '@tongs/prompt/prompter';
import { attempt, type Finding } from './finding.ts';

export async function checkDatabase({ database, home }: Workspace): Promise<Finding> {
  const [name, path] = ['database', join(home, 'tongs.db')];
  const verdict = database.get<{ quick_check: string }>('PRAGMA quick_check(1)')?.quick_check;
  if (verdict === 'ok') return { name, status: 'ok', detail: path };
  const cure = 'Restore it, or move it aside to start afresh.';
  return { name, status: 'fault', detail: `${path} is damaged: ${verdict}`, cure };
}

export async function checkRules(workspace: Workspace, options: AgentOptions): Promise<Finding> {
  const rules = new Rulebook(workspace, options).all();
  const hooks = await collectHooks(workspace.layers, await findPlugins(workspace, options), [], workspace.warn);
  return { name: 'rules and hooks', status: 'ok', detail: `rules: ${rules.length}, hooks: ${hooks.length}` };
}

export async function checkLibrary(workspace: Workspace, options: AgentOptions): Promise<Finding[]> {
  const name = 'agents and layouts';
  const library = await findLibrary(workspace, { ...options, strictLayouts: true });
  const { agents, layouts } = library;
  const loads = [...layouts.values()].map(({ load }) => attempt(name, () => load().then(() => [])));
  const faults = await Promise.all([...loads, attempt('plans', async () => loadTaxonomy(workspace) && [])]);
  const found: Finding = { name, status: 'ok', detail: `agents: ${agents.length}, layouts: ${layouts.size}` };
  return [found, ...faults.flat(), ...(await checkUses(name, library))];
}

/** What a run only warns of: an agent's unknown layout or wrong props, and a document that is missing. */
async function checkUses(name: string, library: Library): Promise<Finding[]> {
  const uses = [
    ...library.agents.map((agent) => () => library.layoutFor(agent)),
    ...Object.values(documentsOf(library, () => true)).map((document) => async () => document.content),
  ];
  const findings = await Promise.all(uses.map((use) => attempt(name, () => use().then(() => []))));
  return findings.flat().map((finding) => ({ ...finding, status: 'warning' }));
}

export async function checkSkills(workspace: Workspace, options: AgentOptions): Promise<Finding> {
  const plugins = await findPlugins(workspace, options);
  const skills = new SkillCatalog(workspace, plugins).all();
  return { name: 'skills and plugins', status: 'ok', detail: `skills: ${skills.length}, plugins: ${plugins.length}` };
}

export async function checkInstructions({ tree, cwd }: Workspace): Promise<Finding> {
  const name = 'instructions';
  const found = ['AGENTS.md', 'CLAUDE.md'].filter((file) =>
    [tree.root, cwd].some((folder) => readTextFile(join(folder, file)) !== undefined),
  );
  if (found.length) return { name, status: 'ok', detail: found.join(', ') };
  return { name, status: 'absent', detail: 'This folder has no AGENTS.md. `/init` writes one.' };
}
