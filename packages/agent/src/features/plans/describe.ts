import { codeSpan, fenced } from '@tongs/foundation/markdown';
import { collapseSpace, counted, dollars } from '@tongs/foundation/text';
import { PlanGraph, simulate, toMermaid } from '@tongs/task/plan-graph';
import { notesFor, type Plan, type Step, type StepStates, stateOf } from './plan.ts';
import { totalCost } from './steps.ts';

const TIMELINE_WIDTH = 24;

export const money = (usd: number | null): string => (usd === null ? 'unknown' : dollars(usd));
export const duration = (seconds: number): string =>
  seconds < 90 ? `${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s` : `${Math.round(seconds / 60)} min`;

export function estimateOf({ steps, limits }: Plan): { seconds: number; costUsd: number | null } {
  return { seconds: simulate(new PlanGraph(steps), limits.max_parallel).seconds, costUsd: totalCost(steps) };
}

/** The plan with all that follows from its graph, for scripts. */
export function planData(plan: Plan, states: StepStates): object {
  const graph = new PlanGraph(plan.steps);
  const ids = (steps: Step[]): string[] => steps.map(({ id }) => id);
  return {
    ...plan,
    steps: plan.steps.map((step) => ({ ...step, state: stateOf(states, step.id) })),
    order: ids(graph.order),
    groups: graph.groups.map(ids),
    criticalPath: ids(graph.criticalPath),
    mermaid: toMermaid(graph),
    estimate: estimateOf(plan),
  };
}

/** The graph as bars on the estimated timeline. The critical path is solid. */
function drawGraph({ steps, limits }: Plan): string {
  const graph = new PlanGraph(steps);
  const { starts, seconds } = simulate(graph, limits.max_parallel);
  const critical = graph.criticalPath;
  const column = (time: number): number => Math.round((time / (seconds || 1)) * TIMELINE_WIDTH);
  const width = Math.max(...steps.map(({ id }) => id.length));
  return graph.order
    .map((step) => {
      const start = starts.get(step.id) ?? 0;
      const bar = (critical.includes(step) ? '█' : '░').repeat(
        Math.max(1, column(start + step.seconds) - column(start)),
      );
      const after = step.dependsOn.length ? `← ${step.dependsOn.join(', ')}` : '';
      return `${step.id.padEnd(width)} ${(' '.repeat(column(start)) + bar).padEnd(TIMELINE_WIDTH + 1)} ${after}`.trimEnd();
    })
    .join('\n');
}

/** As a block, so that nothing in it is taken for Markdown or hidden. A screen would break its lines within words. */
const verbatim = (text: string): string =>
  fenced(
    text
      .trim()
      .replace(/(?![\n\t\u200d])\p{C}/gu, codeOf)
      .replace(/(?=.{77})(.{1,76}) |.+/g, (rest, line) => (line ? `${line}\n` : rest)),
  );

export function describeStep(step: Step, plan: Plan, states: StepStates): string {
  const { status, detail } = stateOf(states, step.id);
  const facts = [step.executor, step.model ?? 'no model', duration(step.seconds), money(step.costUsd)];
  return [
    `**${step.id}: ${collapseSpace(step.title)}** (${facts.join(', ')})`,
    status !== 'pending' && `- status: ${status}${detail ? `. ${detail.split('\n')[0]}` : ''}`,
    step.tool && `- runs ${codeSpan(`${step.tool} ${JSON.stringify(step.params ?? {})}`)}`,
    step.reads.length && `- reads ${step.reads.map(codeSpan).join(', ')}`,
    step.writes.length && `- writes ${step.writes.map(codeSpan).join(', ')}`,
    step.needs_approval && '- needs its own approval',
    ...notesFor(plan, step.id).map((note) => `- you added: ${codeSpan(collapseSpace(note))}`),
    step.description.trim() && `\n${verbatim(step.description)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Quoted where it holds what a screen would hide, since approving the plan approves this very text. */
export function describeCheck({ id, check, warning }: Step): string[] {
  if (!check) return [];
  const shown = codeSpan(/\p{C}/u.test(check) ? revealed(check) : check);
  return [`- ${id}: ${shown}${warning ? ` **Warning:** ${collapseSpace(warning)}` : ''}`];
}

const codeOf = (hidden: string): string => `\\u{${hidden.codePointAt(0)?.toString(16)}}`;
const revealed = (text: string): string => JSON.stringify(text).replace(/\p{C}/gu, codeOf);

function describeBasis({ steps }: Plan): string {
  const runs = new Map<string, number>();
  for (const { model, runs: count = 0 } of steps) if (model) runs.set(model, count);
  const bases = [...runs].map(([model, count]) =>
    count ? `${counted(count, 'earlier run')} of a step with ${model}` : `fixed figures (0 runs yet) for ${model}`,
  );
  return bases.length ? ` It rests on ${bases.join(', and on ')}.` : '';
}

export function describeEstimate(plan: Plan): string {
  const { seconds, costUsd } = estimateOf(plan);
  const { max_parallel, max_cost, max_time } = plan.limits;
  const against = (value: number, limit: number | undefined, show: (value: number) => string): string =>
    limit === undefined ? '' : ` (${value > limit ? '**over** the' : 'within the'} limit of ${show(limit)})`;
  const cost = money(costUsd) + (costUsd === null ? '' : against(costUsd, max_cost, money));
  return `Estimate: cost ${cost}, time ${duration(seconds)}${against(seconds, max_time, duration)}, up to ${max_parallel} steps at once.${describeBasis(plan)}`;
}

/** What a person approves: the graph, the estimate, every command, and what each step is told. */
export function describePlan(plan: Plan, states: StepStates): string {
  const { clarification, entities } = plan.intent;
  const missing = entities.filter(({ found }) => !found).map(({ value }) => codeSpan(value));
  const graph = new PlanGraph(plan.steps);
  // Warnings come first, since a long plan scrolls.
  const checks = graph.order.toSorted((a, b) => Number(!a.warning) - Number(!b.warning)).flatMap(describeCheck);
  return [
    clarification?.replaceAll('\n', '\n\n'),
    missing.length && `Not found in the project: ${missing.join(', ')}.`,
    fenced(drawGraph(plan)),
    `Critical path: ${graph.criticalPath.map(({ id }) => id).join(' → ')}. ${describeEstimate(plan)}`,
    checks.length && ['Checks, which approval allows:', ...checks].join('\n'),
    ...graph.order.map((step) => describeStep(step, plan, states)),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function showPlan(plan: Plan, states: StepStates): string {
  const diagram = fenced(toMermaid(new PlanGraph(plan.steps)), 'mermaid');
  return [`# Plan ${plan.id} (${plan.status})`, plan.request, describePlan(plan, states), diagram].join('\n\n');
}
