import type { HookContext } from '@tongs/foundation';
import * as z from 'zod';
import type { Crew } from './crew.ts';
import { describeCheck, describeEstimate, describeStep, money } from './describe.ts';
import {
  asTodo,
  listOf,
  MAX_STEPS,
  notesFor,
  type Plan,
  type Step,
  type StepStates,
  stateOf,
  type Todo,
} from './plan.ts';
import { offeredTodo, plannerRole } from './planner.ts';
import { type Resources, toSteps, totalCost } from './steps.ts';
import { Submitter } from './submission.ts';

const OUTCOME_CHARACTERS = 400;

/** What a message can still do to a step: replace it, reach it or start it over, only start it over, or nothing. */
export type Reach = 'not started' | 'running' | 'failed' | 'finished';

export interface Steer {
  answer: string;
  /** The steps that get the person's words. */
  tell: string[];
  /** The whole plan anew. Its steps that are not `reopened` or new are as they were. */
  revision?: { steps: Step[]; reopened: string[] };
}

const ids = z
  .array(z.coerce.string())
  .nullish()
  .transform((given) => given ?? []);

const sameTodo = (a: Step, b: Step): boolean => JSON.stringify(asTodo(a)) === JSON.stringify(asTodo(b));

/** Has a read-only agent decide which steps a message concerns, and how the rest of the plan changes. */
export function decideSteer(
  message: string,
  { plan, states, reach }: { plan: Plan; states: StepStates; reach: Map<string, Reach> },
  { crew, resources }: { crew: Crew; resources: Resources },
  signal: AbortSignal,
): Promise<Steer> {
  const schema = z.object({
    answer: z.string().default(''),
    tell: ids,
    discard: ids,
    remove: ids,
    todos: listOf(offeredTodo(resources), 0).nullish(),
  });
  const demand = (named: string[], field: string, ...allowed: Reach[]): void => {
    const wrong = named.find((id) => !allowed.includes(reach.get(id) as Reach));
    if (wrong === undefined) return;
    const why = reach.has(wrong) ? `is ${reach.get(wrong)}` : 'is no step';
    throw new Error(`"${wrong}" ${why}, and ${field} takes only steps that are ${allowed.join(' or ')}.`);
  };

  async function accept({ answer, tell, discard, remove, todos }: z.infer<typeof schema>): Promise<Steer> {
    const given = todos ?? [];
    const isNew = (id?: string): boolean => !reach.has(id ?? '') && given.some((todo) => todo.id === id);
    demand(discard, 'discard', 'running', 'failed', 'not started');
    demand(remove, 'remove', 'not started', 'running', 'failed');
    demand(
      tell.filter((id) => !isNew(id)),
      'tell',
      'running',
      'not started',
      'failed',
    );
    if (!given.length && !discard.length && !remove.length) return { answer, tell };
    if (given.some(({ id }) => !id)) throw new Error('Give each todo an id.');

    const reopened = plan.steps
      .map(({ id }) => id)
      .filter((id) => reach.get(id) === 'not started' || discard.includes(id) || remove.includes(id));
    const fixed = plan.steps.filter(({ id }) => !reopened.includes(id));
    for (const step of fixed) {
      const again = given.find(({ id }) => id === step.id);
      if (again && (again.description !== step.description || again.check !== step.check))
        demand([step.id], 'todos, without discard,', 'not started');
    }
    const kept = plan.steps
      .filter(({ id }) => !remove.includes(id))
      .map((step): Todo => {
        const todo = (reopened.includes(step.id) && given.find(({ id }) => id === step.id)) || asTodo(step);
        return { ...todo, depends_on: todo.depends_on.filter((id) => !remove.includes(id)) };
      });
    // What has started comes first, so that the rest is put in order after it.
    const isOpen = ({ id = '' }: Todo): number => Number(reopened.includes(id));
    const all = [...kept.sort((a, b) => isOpen(a) - isOpen(b)), ...given.filter(({ id }) => isNew(id))];
    if (!all.length || all.length > MAX_STEPS) throw new Error(`A plan has 1 to ${MAX_STEPS} steps.`);
    const steps = (await toSteps(all, plan.limits, resources)).map((step) => {
      const old = plan.steps.find(({ id }) => id === step.id);
      if (!old || !fixed.includes(old)) return old && sameTodo(old, step) ? old : step;
      return { ...old, dependsOn: old.dependsOn.filter((id) => !remove.includes(id)) };
    });
    return { answer, tell, revision: { steps, reopened } };
  }

  const steps = plan.steps.map((step) => {
    const { output, detail } = stateOf(states, step.id);
    const outcome = (detail ?? output)?.slice(0, OUTCOME_CHARACTERS);
    return JSON.stringify({ state: reach.get(step.id), ...asTodo(step), told: notesFor(plan, step.id), outcome });
  });
  const form = { tool: 'submit_steering', what: 'decision', schema, accept };
  return new Submitter(crew, plannerRole('steer', crew, resources), form, 'inherit').request(
    {
      prompt: crew.text('plans/steer-request', { request: plan.request, message }),
      context: [steps.join('\n')],
      label: 'Reading your message',
    },
    signal,
  );
}

/** What the person's approval of a step covers, beside its words: what it runs unasked, and what it will cost. */
const termsOf = ({ check, tool, params, executor, model, size, needs_approval }: Step): string =>
  JSON.stringify([check, tool, params, executor, model, size, needs_approval]);

/**
 * Asks if the revision changes the cost or the checks. Resolves to the steps to go on with, or nothing if refused.
 * Where nobody answers, each step that would need the approval waits for one of its own.
 */
export async function approveRevision(plan: Plan, steps: Step[], { scope, signal }: HookContext) {
  const before = new Map(plan.steps.map((step) => [step.id, step]));
  const hasNewTerms = (step: Step): boolean =>
    !before.has(step.id) || termsOf(before.get(step.id) as Step) !== termsOf(step);
  const changed = steps.filter((step) => hasNewTerms(step) || !sameTodo(before.get(step.id) as Step, step));
  const removed = plan.steps.filter((old) => !steps.some(({ id }) => id === old.id));
  const revised = { ...plan, steps };
  const checks = changed.flatMap(describeCheck);
  const body = [
    removed.length && `Removed: ${removed.map(({ id }) => id).join(', ')}.`,
    ...changed.map((step) => describeStep(step, revised, new Map())),
    checks.length && ['Their checks, which approval allows:', ...checks].join('\n'),
    `${describeEstimate(revised)} The cost was estimated at ${money(totalCost(plan.steps))} before.`,
  ]
    .filter(Boolean)
    .join('\n\n');
  const choices = [
    { value: 'approve', label: 'Approve', detail: 'go on with these steps and checks' },
    { value: 'reject', label: 'Keep the plan as it was' },
  ];
  const question = { kind: 'choice', title: `Change plan ${plan.id}?`, body, choices } as const;
  const answer = removed.length || steps.some(hasNewTerms) ? await scope.ask(question, signal) : 'unasked';
  signal.throwIfAborted();
  if (answer === 'reject') return undefined;
  if (answer !== 'approve' && (changed.length || removed.length)) scope.emit({ type: 'output', text: body });
  return answer === 'approve'
    ? steps
    : steps.map((step) => (hasNewTerms(step) ? { ...step, needs_approval: true } : step));
}
