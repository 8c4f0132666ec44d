import { SkillCatalog, summaryOf } from '@tongs/core/skills';
import type { SlashResult } from '@tongs/foundation';
import { codeSpan, table } from '@tongs/foundation/markdown';
import { addedFolders, chosenExecutor } from '../../host/choices.ts';
import type { Host } from '../../host/host.ts';

declare const TONGS_VERSION: string;

const DESCRIPTION_WIDTH = 80;

export async function statusCommand({ main, workspace, options, sandbox }: Host): Promise<SlashResult> {
  const spans = (texts: string[]): string => texts.map(codeSpan).join(', ');
  const confines = await (await sandbox.load()).works();
  const facts = {
    Version: `tongs ${TONGS_VERSION}`,
    Folder: codeSpan(main.cwd),
    Project: main.tree.project !== main.cwd && codeSpan(main.tree.project),
    'Added folders': spans(addedFolders(workspace, options)),
    Conversation: codeSpan(main.sessionId),
    Model: codeSpan(main.model.name),
    Effort: main.effort,
    Mode: main.mode,
    Executor: chosenExecutor(workspace, options),
    Sandbox: confines ? 'works' : 'does not work here; `tongs doctor` says why',
    Settings: spans(workspace.layers.map(({ path }) => path)),
  };
  const lines = Object.entries(facts).flatMap(([name, value]) => (value ? `- ${name}: ${value}` : []));
  return { output: lines.join('\n') };
}

export function skillsCommand({ workspace, plugins }: Pick<Host, 'workspace' | 'plugins'>): SlashResult {
  const rows = new SkillCatalog(workspace, plugins)
    .all()
    .map((skill) => [
      codeSpan(skill.userInvocable ? `/${skill.name}` : skill.name),
      skill.source,
      summaryOf(skill, DESCRIPTION_WIDTH).description,
    ]);
  return { output: table(['Skill', 'From', 'Does'], rows.sort()) };
}
