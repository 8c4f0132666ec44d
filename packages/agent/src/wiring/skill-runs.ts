import { loadSkill, type SkillPorts, skillTool } from '@tongs/core/skill-runs';
import type { Skill, SkillCatalog } from '@tongs/core/skills';
import {
  type HookContext,
  type ModelInfo,
  type RunResult,
  type SlashResult,
  type ToolResult,
  textPart,
  UserError,
} from '@tongs/foundation';
import { runSubAgent } from '../sub-agents/run.ts';
import { wireCommit } from './commit.ts';
import type { Host } from './host.ts';

/** What happens once a person or the model uses a skill. */
export function wireSkillRuns(host: Host, catalog: SkillCatalog) {
  const { main, text, permissions } = host;
  const ports: SkillPorts = {
    text,
    permissions,
    bash: (command, context) => host.runTool('bash', { command }, context),
  };
  const commit = wireCommit(host);

  /** An alias such as `sonnet` was written for one vendor, and must not send the conversation to another. */
  async function modelFor({ model: name }: Skill, current: ModelInfo): Promise<ModelInfo | undefined> {
    if (!name || name === 'inherit') return undefined;
    const model = await host.gateway.resolve(name).catch(() => undefined);
    return model?.provider === current.provider || name.includes('/') ? model : undefined;
  }

  async function runForked(skill: Skill, prompt: string, { scope, signal }: HookContext): Promise<RunResult> {
    const definitions = await host.prompter.definitions();
    const wanted = skill.fork?.agent?.toLowerCase().replace(/^general-purpose$/, 'default') ?? 'default';
    const definition = definitions.find(({ id }) => id.toLowerCase() === wanted);
    if (!definition) {
      throw new UserError(
        `${skill.path} names the agent "${wanted}", which does not exist. \`tongs agents\` lists them.`,
      );
    }
    const model = (await modelFor(skill, scope.model))?.name ?? definition.model ?? 'inherit';
    const thread = await host.createThread({ parent: scope, definition, model });
    return runSubAgent(host.runner, thread, { prompt, label: `/${skill.name}` }, signal);
  }

  async function start(skill: Skill, args: string, context: HookContext): Promise<SlashResult> {
    const { signal } = context;
    const typed = `/${skill.name} ${args}`.trim();
    const converse = (...texts: string[]): Promise<RunResult> =>
      host.runner.run(main, { text: typed, attachments: texts.map(textPart) }, signal);

    if (skill.source === 'built-in' && skill.name === 'commit') {
      return commit.serve(args, context, async (advice, briefing) =>
        converse(await loadSkill(skill, advice, context, ports), briefing),
      );
    }
    if (skill.fork) {
      const refusal = await host.runner.beginRequest(main, { text: typed }, signal);
      if (refusal) throw new UserError(refusal);
      const result = await runForked(skill, await loadSkill(skill, args, context, ports), context);
      if (result.outcome !== 'done') return { result };
      main.note(text('reminders/skill-forked', { typed, answer: result.text }));
      host.runner.logNotes(main);
      return { output: result.text };
    }

    const instructions = await loadSkill(skill, args, context, ports);
    const usual = main.model;
    const model = await modelFor(skill, usual);
    if (!model) return { prompt: [textPart(instructions)] };
    main.setModel(model);
    try {
      return { result: await converse(instructions) };
    } finally {
      if (main.model === model) main.setModel(usual);
    }
  }

  async function useForModel(skill: Skill, args: string, context: HookContext): Promise<ToolResult> {
    const instructions = await loadSkill(skill, args, context, ports);
    // A sub-agent follows the skill itself, so that skills cannot fork without end.
    if (!skill.fork || context.scope.parent) return { text: instructions };
    const result = await runForked(skill, instructions, context);
    return { text: result.text, isError: result.outcome !== 'done' };
  }

  return {
    start,
    skillTool: skillTool(text('tools/skill'), () => catalog.all(), useForModel),
    commitTool: commit.tool,
  };
}
