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
  return { name, description: fits ? description : `${description.slice(0, length - 1).toWellFormed()}…` };
}

const costOf = ({ name, description }: SkillSummary, length: number): number =>
  name.length + Math.min(description.length, length) + LINE_OVERHEAD;

/** What the model is told of the skills, in about 2% of its window. Past that, the `skill` tool finds them. */
export function listForModel(
  skills: Iterable<Skill>,
  contextWindow: number,
): { skills: SkillSummary[]; skillsOmitted: number } {
  const budget = Math.min(MAX_LISTING_CHARACTERS, contextWindow * 0.08);
  // The project's own are the likeliest to matter here.
  const offered = [...skills]
    .filter((skill) => skill.modelInvocable)
    .sort((a, b) => Number(b.source === 'project') - Number(a.source === 'project'));
  const length =
    DESCRIPTION_LENGTHS.find((most) => offered.reduce((sum, skill) => sum + costOf(skill, most), 0) <= budget) ??
    SHORTEST_DESCRIPTION;
  let room = budget;
  const listed = offered.filter((skill) => {
    room -= costOf(skill, length);
    return room >= 0;
  });
  return { skills: listed.map((skill) => summaryOf(skill, length)), skillsOmitted: offered.length - listed.length };
}
