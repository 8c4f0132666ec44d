import * as z from 'zod';
import { summaryOf } from './agents.ts';
import type { Crew, Role } from './crew.ts';
import { asTodo, type Intent, listOf, type Plan, type Step, type Todo, todoSchema } from './plan.ts';
import { type Resources, toSteps } from './steps.ts';
import { Submitter } from './submission.ts';
import { templateFor } from './taxonomy.ts';

/** The schema offers the names. Code checks them later, in any letter case. */
export const offeredTodo = ({ taxonomy }: Resources): z.ZodType<Todo> =>
  todoSchema.extend({
    layer: z
      .string()
      .meta({ enum: Object.keys(taxonomy.layers) })
      .optional(),
  });

export function plannerRole(id: 'planner' | 'steer', { text }: Crew, { taxonomy, agents }: Resources): Role {
  const layers = Object.entries(taxonomy.layers).map(([name, executor]) => ({
    name,
    does: summaryOf(agents.of({ executor })),
  }));
  const named = agents.offered().map((agent) => ({ name: agent.id, does: summaryOf(agent) }));
  const prompt = `${text(`plans/${id}`)}\n\n${text('plans/step-rules', { layers, agents: named })}`;
  return { id, prompt, layout: { id: 'minimal' }, permissionMode: 'plan', readOnly: true, disallowedTools: ['todo'] };
}

/** The read-only agent that explores and submits todos. It keeps what it has read for a revision. */
export class Planner {
  readonly #crew: Crew;
  readonly #resources: Resources;
  readonly #submitter: Submitter<{ todos: Todo[] }, Step[]>;
  #briefed = false;

  constructor(crew: Crew, resources: Resources, limits: () => Plan['limits']) {
    this.#crew = crew;
    this.#resources = resources;
    const form = {
      tool: 'submit_plan',
      what: 'plan',
      schema: z.object({ todos: listOf(offeredTodo(resources)) }),
      accept: ({ todos }: { todos: Todo[] }) => toSteps(todos, limits(), resources),
    };
    this.#submitter = new Submitter(crew, plannerRole('planner', crew, resources), form, 'inherit');
  }

  propose(request: string, intent: Intent, signal: AbortSignal): Promise<Step[]> {
    return this.#submitter.request({ prompt: this.#brief(request, intent), label: 'Planning' }, signal);
  }

  revise({ request, intent, steps }: Plan, change: string, signal: AbortSignal): Promise<Step[]> {
    const revision = this.#crew.text('plans/revise', { todos: JSON.stringify(steps.map(asTodo)), change });
    const prompt = this.#briefed ? revision : `${this.#brief(request, intent)}\n\n${revision}`;
    return this.#submitter.request({ prompt, label: 'Revising the plan' }, signal);
  }

  #brief(request: string, { domain, category, subcategory, language, clarification, entities }: Intent): string {
    this.#briefed = true;
    const template = templateFor(this.#resources.taxonomy, domain, category)?.map((todo) => JSON.stringify(todo));
    const intent = [domain, category, subcategory].filter(Boolean).join(' / ');
    return this.#crew.text('plans/plan-request', {
      request,
      intent,
      language,
      clarification,
      entities,
      template: template?.join('\n'),
    });
  }
}
