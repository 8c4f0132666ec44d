import { type HookContext, messageOf } from '@tongs/foundation';
import { planLimitsSchema } from '@tongs/foundation/plan-limits';
import { parseYaml, toYaml } from '@tongs/prompt/yaml';
import * as z from 'zod';
import { describePlan } from './describe.ts';
import { asTodo, listOf, type Plan, todoSchema } from './plan.ts';
import type { Planner } from './planner.ts';
import { type Resources, toSteps } from './steps.ts';

const CHOICES = [
  { value: 'approve', label: 'Approve', detail: 'run it, and allow exactly these checks' },
  { value: 'edit', label: 'Edit it in your editor' },
  { value: 'change', label: 'Ask for changes' },
  { value: 'reject', label: 'Reject' },
];

const editable = z.strictObject({
  limits: planLimitsSchema.strict().optional(),
  todos: listOf(todoSchema.strict()),
});

/** Shows the plan until the person approves it, rejects it or leaves it for later. `save` gets every new version. */
export async function review(
  plan: Plan,
  { planner, resources, save }: { planner: Planner; resources: Resources; save(plan: Plan): void },
  context: HookContext,
): Promise<'approve' | 'reject' | undefined> {
  const { scope, signal } = context;
  while (true) {
    const body = describePlan(plan, new Map());
    const choice = await scope.ask({ kind: 'choice', title: `Run plan ${plan.id}?`, body, choices: CHOICES }, signal);
    if (choice === 'edit') await edit(plan, resources, context);
    else if (choice === 'change') {
      const change = await scope.ask({ kind: 'text', title: 'What should change?' }, signal);
      if (change?.trim()) await revise(plan, change, planner, context);
    } else return choice === 'approve' || choice === 'reject' ? choice : undefined;
    save(plan);
  }
}

export async function revise(plan: Plan, change: string, planner: Planner, { scope, signal }: HookContext) {
  try {
    plan.steps = await planner.revise(plan, change, signal);
  } catch (error) {
    signal.throwIfAborted();
    scope.emit({ type: 'notice', level: 'error', text: `The plan is unchanged. ${messageOf(error)}` });
  }
}

/** A faulty edit opens again with the fault on top, so that it is not lost. Saving it unchanged gives up. */
async function edit(plan: Plan, resources: Resources, { scope, signal }: HookContext): Promise<void> {
  for (let text = toYaml({ limits: plan.limits, todos: plan.steps.map(asTodo) }); ; ) {
    const edited = await scope.ask({ kind: 'edit', title: `Plan ${plan.id}`, text, extension: 'yaml' }, signal);
    if (!edited?.trim() || edited === text) return;
    try {
      const parsed = editable.safeParse(parseYaml(edited));
      if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
      const limits = { max_parallel: plan.limits.max_parallel, ...parsed.data.limits };
      Object.assign(plan, { steps: await toSteps(parsed.data.todos, limits, resources), limits });
      return;
    } catch (error) {
      scope.emit({ type: 'notice', level: 'error', text: `The edited plan is invalid. ${messageOf(error)}` });
      text = `${messageOf(error).replace(/^/gm, '#! ')}\n${edited.replace(/^#! .*\n/gm, '')}`;
    }
  }
}
