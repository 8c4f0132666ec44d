import { shortened } from '@tongs/foundation/text';
import type { Skill } from './skill.ts';

const MAX_LISTING_CHARACTERS = 8000;
/** The lengths that descriptions are cut to, tried in this order until the list fits. */
const DESCRIPTION_LENGTHS = [1000, 400, 200, 120];
const SHORTEST_DESCRIPTION = 80;
/** The marks around a name and its description. */
const LINE_OVERHEAD = 5;

export interface SkillSummary {
  name: string;
  description: string;
}

export function summaryOf({ name, description }: SkillSummary, length: number): SkillSummary {
  const fits = description.length <= length;
  return { name, description: fits ? description : shortened(description, length - 1) };
}

const costOf = ({ name, description }: SkillSummary, length: number): number =>
  name.length + Math.min(description.length, length) + LINE_OVERHEAD;

/** What the model is told of the skills, in about 2% of its window. Past that, the `skill` tool finds them. */
export function listForModel(
  { skills, count }: { skills: Iterable<Skill>; count: number },
  contextWindow: number,
): { skills: SkillSummary[]; skillsOmitted: number } {
  const budget = Math.min(MAX_LISTING_CHARACTERS, contextWindow * 0.08);
  const listed: Skill[] = [];
  let room = budget;
  let passed = 0;
  for (const skill of skills) {
    if (skill.modelInvocable) room -= costOf(skill, SHORTEST_DESCRIPTION);
    if (room < 0) break;
    if (skill.modelInvocable) listed.push(skill);
    passed += 1;
  }
  const fits = (most: number): boolean => listed.reduce((sum, skill) => sum + costOf(skill, most), 0) <= budget;
  const length = DESCRIPTION_LENGTHS.find(fits) ?? SHORTEST_DESCRIPTION;
  return { skills: listed.map((skill) => summaryOf(skill, length)), skillsOmitted: room < 0 ? count - passed : 0 };
}
