import { loadSkill, runsCommands, type SkillPorts } from '@tongs/core/skill-runs';
import type { Skill } from '@tongs/core/skills';
import type { AgentDefinition, AgentScope } from '@tongs/foundation';
import {
  type ContentPart,
  type HookContext,
  type ModelInfo,
  type RunResult,
  type SlashContext,
  type SlashResult,
  type ToolResult,
  textPart,
  UserError,
} from '@tongs/foundation';
import { DEFAULT_AGENT, selectAgent } from '@tongs/prompt/agents';
import type { ModelGateway } from '@tongs/provider/gateway';
import type { ThreadRunner } from '../../thread/runner.ts';
import { runSubAgent } from '../../thread/sub-agent.ts';
import type { Thread } from '../../thread/thread.ts';
import type { CommitCommand } from './commit-command.ts';

interface SkillRunParts {
  main: Thread;
  runner: ThreadRunner;
  gateway: Pick<ModelGateway, 'resolve'>;
  commit: CommitCommand;
  definitions(): Promise<AgentDefinition[]>;
  createThread(spec: { parent: AgentScope; definition: AgentDefinition; model: string }): Promise<Thread>;
}

const isCommit = ({ source, name }: Skill): boolean => source === 'built-in' && /^(?:commit|pr)$/.test(name);

/** What happens once a person or the model uses a skill. */
export function skillRuns(parts: SkillRunParts, ports: SkillPorts) {
  const { main, runner, gateway, commit } = parts;

  /** An alias such as `sonnet` was written for one vendor, and must not send the conversation to another. */
  async function modelFor({ model: name }: Skill, current: ModelInfo): Promise<ModelInfo | undefined> {
    if (!name || name === 'inherit') return undefined;
    const model = await gateway.resolve(name).catch(() => undefined);
    return model?.provider === current.provider || name.includes('/') ? model : undefined;
  }

  async function runForked(skill: Skill, prompt: string, { scope, signal }: HookContext): Promise<RunResult> {
    const wanted = skill.fork?.agent?.replace(/^general-purpose$/i, DEFAULT_AGENT) ?? DEFAULT_AGENT;
    const definition = selectAgent(await parts.definitions(), wanted);
    if (!definition) {
      throw new UserError(
        `${skill.path} names the agent "${wanted}", which does not exist. \`tongs agents\` lists them.`,
      );
    }
    const model = (await modelFor(skill, scope.model))?.name ?? definition.model ?? 'inherit';
    const thread = await parts.createThread({ parent: scope, definition, model });
    return runSubAgent(runner, thread, { prompt, label: `/${skill.name}` }, signal);
  }

  async function start(skill: Skill, args: string, { images, ...context }: SlashContext): Promise<SlashResult> {
    const { signal } = context;
    const input = { text: `/${skill.name} ${args}`.trim(), images };
    const converse = (...texts: string[]): Promise<RunResult> =>
      runner.run(main, { ...input, attachments: texts.map(textPart) }, signal);

    if (isCommit(skill)) {
      return commit.serve(skill.name, args, context, async (advice, briefing) =>
        converse(await loadSkill(skill, advice, context, ports), briefing),
      );
    }
    if (!skill.fork && !runsCommands(skill)) {
      const instructions = await loadSkill(skill, args, context, ports);
      return { result: await withModelOf(skill, () => converse(instructions)) };
    }

    // The request begins before anything runs, so that a hook can refuse it and one undo reverts all of it.
    const refusal = await runner.beginRequest(main, input, signal);
    if (refusal) throw new UserError(refusal);
    const instructions = await loadSkill(skill, args, context, ports);
    if (!skill.fork) {
      main.note(instructions);
      return { result: await withModelOf(skill, () => runner.run(main, undefined, signal)) };
    }
    const result = await runForked(skill, instructions, context);
    if (result.outcome !== 'done') return { result };
    main.note(ports.text('reminders/skill-forked', { typed: input.text, answer: result.text }));
    runner.logNotes(main);
    return { output: result.text };
  }

  async function preview(skill: Skill, args: string, context: HookContext): Promise<ContentPart[] | undefined> {
    if (skill.fork || isCommit(skill)) return undefined;
    const model = await modelFor(skill, main.model);
    if (model) main.setModel(model);
    return [textPart(await loadSkill(skill, args, context, { ...ports, bash: undefined }))];
  }

  async function withModelOf(skill: Skill, work: () => Promise<RunResult>): Promise<RunResult> {
    const usual = main.model;
    const model = await modelFor(skill, usual);
    if (model) main.setModel(model);
    try {
      return await work();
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

  return { start, preview, useForModel };
}
