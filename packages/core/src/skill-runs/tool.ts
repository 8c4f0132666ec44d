import { defineTool, type HookContext, type Tool, ToolError, type ToolResult } from '@tongs/foundation';
import { counted } from '@tongs/foundation/text';
import * as z from 'zod';
import { type Skill, type SkillCatalog, summaryOf } from '../skills/index.ts';

const MAX_SUGGESTIONS = 20;
const SUGGESTION_LENGTH = 200;

type UseSkill = (skill: Skill, args: string, context: HookContext) => Promise<ToolResult>;

export function skillTool(description: string, catalog: SkillCatalog, use: UseSkill): Tool {
  return defineTool({
    name: 'skill',
    description,
    // Models that know Claude Code's tool call the name `skill`.
    input: z.object({ name: z.string(), args: z.string().optional() }),
    prepare({ name, args = '' }, scope) {
      const all = catalog.all();
      const wanted = name.trim().replace(/^\//, '');
      const skill = all.find((known) => known.name === wanted) ?? all.find((known) => known.aliases.includes(wanted));
      if (!skill)
        return {
          title: `Find skills for "${name}"`,
          access: [],
          run: async () => suggest(all, wanted, catalog.untrustedCount()),
        };
      if (!skill.modelInvocable) throw new ToolError(`Only the user can start this skill, by typing /${skill.name}.`);
      const { allowedTools } = skill;
      return {
        title: `Skill ${skill.name}${allowedTools.length ? ` (allows ${allowedTools.join(', ')})` : ''}`,
        access: [],
        async run({ signal, authorize }) {
          // The model may read any skill, but only a person or a rule lets it widen its own permissions.
          const mayGrant =
            allowedTools.length > 0 &&
            (await authorize({ kind: 'external' }).then(
              () => true,
              () => false,
            ));
          signal.throwIfAborted();
          return use(mayGrant ? skill : { ...skill, allowedTools: [] }, args, { scope, signal });
        },
      };
    },
  });
}

function suggest(skills: Skill[], query: string, untrusted: number): ToolResult {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const hits = (text: string): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  const closest = skills
    .filter((skill) => skill.modelInvocable)
    .map((skill) => ({ skill, score: 3 * hits(skill.name) + hits(skill.description) }))
    .sort((a, b) => b.score - a.score)
    .slice(0, MAX_SUGGESTIONS)
    .map(({ skill }) => `- ${skill.name}: ${summaryOf(skill, SUGGESTION_LENGTH).description}`);
  const advice = [
    untrusted &&
      `The project has ${counted(untrusted, 'skill')} that cannot be used until the user trusts it, as with --trust.`,
    closest.length && `The closest are:\n${closest.join('\n')}`,
  ].filter(Boolean);
  return { text: `No skill is named "${query}". ${advice.join(' ') || 'None is installed.'}`, isError: true };
}
