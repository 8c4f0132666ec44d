import { listForModel, type Skill, SkillCatalog } from '@tongs/core/skills';
import type { DeferredTool, SlashCommand } from '@tongs/foundation';
import type { Feature } from '../../host/host.ts';

export const skills: Feature = (host) => {
  const catalog = new SkillCatalog(host.workspace, host.plugins);
  let loading: ReturnType<typeof load> | undefined;
  const load = async () => (await import('./runtime.ts')).wireSkillRuns(host, catalog);
  const runs = () => (loading ??= load());

  const asCommand = (skill: Skill): SlashCommand => ({
    name: skill.name,
    aliases: skill.aliases,
    description: skill.description,
    argumentHint: skill.argumentHint,
    run: async (args, context) => (await runs()).start(skill, args, context),
    preview: async (args, context) => (await runs()).preview(skill, args, context),
  });
  const deferred: DeferredTool[] = [
    { name: 'skill', load: async () => (await runs()).skillTool },
    { name: 'commit', load: async () => (await runs()).commitTool },
    { name: 'pull_request', load: async () => (await runs()).pullRequestTool },
  ];
  return {
    deferredTools: () => deferred,
    slashCommands: () =>
      catalog
        .all()
        .filter((skill) => skill.userInvocable)
        .map(asCommand),
    promptContext: () =>
      host.workspace.bare ? {} : listForModel(catalog.byRelevance(), host.main.model.contextWindow),
  };
};
