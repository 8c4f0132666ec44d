import * as z from 'zod';
import type { Crew } from './crew.ts';
import { asTodo, type Intent, listOf, type Plan, type Step, type Todo, todoSchema } from './plan.ts';
import { type Resources, toSteps } from './steps.ts';
import { Submitter } from './submission.ts';
import { templateFor } from './taxonomy.ts';

/** The read-only agent that explores and submits todos. It keeps what it has read for a revision. */
export class Planner {
  readonly #crew: Crew;
  readonly #resources: Resources;
  readonly #submitter: Submitter<{ todos: Todo[] }, Step[]>;
  #briefed = false;

  constructor(crew: Crew, resources: Resources, limits: () => Plan['limits']) {
    this.#crew = crew;
    this.#resources = resources;
    const layers = Object.entries(resources.taxonomy.layers).map(([layer, executor]) => `${layer} (${executor})`);
    const prompt = crew.text('plans/planner', { layers: layers.join(', ') });
    // The schema offers the names. Code checks them later, in any letter case.
    const layer = z.string().meta({ enum: Object.keys(resources.taxonomy.layers) });
    const schema = z.object({ todos: listOf(todoSchema.extend({ layer })) });
    this.#submitter = new Submitter(
      crew,
      {
        id: 'planner',
        prompt,
        layout: { id: 'minimal' },
        permissionMode: 'plan',
        readOnly: true,
        disallowedTools: ['todo'],
      },
      { tool: 'submit_plan', what: 'plan', schema, accept: ({ todos }) => toSteps(todos, limits(), resources) },
      'inherit',
    );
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
