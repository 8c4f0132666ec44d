import { UserError } from '@tongs/foundation';
import type { PlanLimits } from '@tongs/foundation/plan-limits';
import { planLimitsSchema } from '@tongs/foundation/plan-limits';

const MAX_REQUEST_CHARACTERS = 100_000;
const LIMIT = /^--max-(parallel|cost|time)[= ]+(\S+)\s*/;

export type PlanArguments = { limits: PlanLimits } & (
  | { verb: 'new'; request: string }
  | { verb: 'list' }
  | { verb: 'show' | 'approve' | 'resume'; id: string }
);

/** Limits come first. After `--`, all is the request. */
export function parsePlanArguments(args: string): PlanArguments {
  const given: Record<string, number> = {};
  let rest = args.trim();
  for (let match = rest.match(LIMIT); match; match = rest.match(LIMIT)) {
    given[`max_${match[1]}`] = Number(match[2]);
    rest = rest.slice(match[0].length);
  }
  const { data: limits } = planLimitsSchema.safeParse(given);
  if (!limits) throw new UserError('Each limit takes a number above 0, and --max-parallel a whole one.');

  if (rest === 'list') return { verb: 'list', limits };
  const [, verb, id] = rest.match(/^(show|approve|resume)\s+(\S+)$/) ?? [];
  if (id) return { verb: verb as 'show' | 'approve' | 'resume', id, limits };
  const request = rest.replace(/^--\s/, '');
  if (/^(show|approve|resume|)$/.test(rest))
    throw new UserError('Use /plan REQUEST, or /plan list, show ID, approve ID or resume ID.');
  if (request.length > MAX_REQUEST_CHARACTERS)
    throw new UserError('The request is over the limit of 100,000 characters.');
  return { verb: 'new', request, limits };
}
