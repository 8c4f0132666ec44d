import { type AgentOptions, openWorkspace } from '@tongs/agent';
import { messageOf } from '@tongs/foundation';
import { SecretMasker, SecretSources } from '@tongs/foundation/secrets';
import type { Workspace } from '@tongs/foundation/settings';
import { checkDatabase, checkInstructions, checkLibrary, checkRules, checkSkills } from './files.ts';
import { attempt, type Finding } from './finding.ts';
import { checkModels } from './models.ts';
import { checkContainer, checkGit, checkRegistries, checkRipgrep, checkSandbox, checkShell } from './programs.ts';
import { checkLanguageServers, checkMcpServers, checkWebSearch } from './servers.ts';
import { checkStorage } from './storage.ts';

export type { Finding };

type Check = (workspace: Workspace, options: AgentOptions) => Promise<Finding | Finding[]>;

const CHECKS: Record<string, Check> = {
  database: checkDatabase,
  'skills and plugins': checkSkills,
  'agents and layouts': checkLibrary,
  'rules and hooks': checkRules,
  instructions: checkInstructions,
  model: checkModels,
  'web search': checkWebSearch,
  git: checkGit,
  ripgrep: checkRipgrep,
  shell: checkShell,
  sandbox: checkSandbox,
  registries: checkRegistries,
  container: checkContainer,
  mcp: checkMcpServers,
  lsp: checkLanguageServers,
  storage: checkStorage,
};

/** These warn only of a file that is too broken to use. */
const WARNS_OF_FAULTS: Check[] = [checkSkills, checkLibrary];

/** Loads what a run would load, through the same code, and goes on past whatever is broken. */
export async function examine(options: AgentOptions): Promise<Finding[]> {
  const opening: Finding[] = [];
  const workspace = await openWorkspace(
    options,
    (detail) => opening.push({ name: 'settings', status: 'warning', detail }),
    {
      onFault: (name, error) => opening.push({ name, status: 'fault', detail: messageOf(error) }),
    },
  );
  try {
    const files = workspace.layers.map(({ path }): Finding => ({ name: 'settings', status: 'ok', detail: path }));
    const checked = await Promise.all(Object.entries(CHECKS).map((entry) => run(entry, workspace, options)));
    // A sound stand-in says nothing of the real database.
    const inMemory = opening.some(({ name }) => name === 'database');
    const real = checked.flat().filter(({ name }) => !(inMemory && name === 'database'));

    // People paste this report into bug reports.
    const secrets = new SecretMasker();
    new SecretSources(secrets, workspace.env, { root: workspace.tree.root, cwd: workspace.cwd });
    return withoutRepeats([...files, ...opening, ...real]).map((found) => ({
      ...found,
      detail: secrets.mask(found.detail),
    }));
  } finally {
    workspace.database.close();
  }
}

/** Each check has a workspace of its own, so that a warning is listed under the check that caused it. */
async function run([name, check]: [string, Check], workspace: Workspace, options: AgentOptions): Promise<Finding[]> {
  const skipped: Finding[] = [];
  const status = WARNS_OF_FAULTS.includes(check) ? 'fault' : 'warning';
  const warn = (detail: string): void => void skipped.push({ name, status, detail });
  const findings = await attempt(name, () => check({ ...workspace, warn }, options));
  return [...findings, ...skipped];
}

/** Several checks load the same files, and so meet the same problem. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const isProblem = ({ status }: Finding): boolean => status === 'fault' || status === 'warning';
  return findings.filter((one) => !isProblem(one) || one === findings.find(({ detail }) => detail === one.detail));
}
