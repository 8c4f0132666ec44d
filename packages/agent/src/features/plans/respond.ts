import { join } from 'node:path';
import { type HookContext, messageOf } from '@tongs/foundation';
import { writeAtomically } from '@tongs/foundation/files';
import { codeSpan, fenced } from '@tongs/foundation/markdown';
import { PlanGraph, toMermaid } from '@tongs/task/plan-graph';
import * as z from 'zod';
import { clip } from '../compressor/clip.ts';
import type { Crew } from './crew.ts';
import { duration, estimateOf, money, planData } from './describe.ts';
import { type Plan, type StepStates, stateOf } from './plan.ts';
import { Submitter } from './submission.ts';

const RESULTS_TOKENS = 6000;
const RAW_OUTPUT_TOKENS = 300;
const SIGNS: Record<string, string> = { done: '✓', failed: '✗' };

const schema = z.object({
  summary: z.string().min(1),
  findings: z.array(z.string()).default([]),
  details: z.string().default(''),
  next_actions: z.array(z.string()).default([]),
  headings: z
    .object({ findings: z.string(), details: z.string(), next_actions: z.string() })
    .default({ findings: 'Findings', details: 'Details', next_actions: 'Next actions' }),
});

type Answer = z.infer<typeof schema>;

/** The steps' results without repeats, within a budget. A tool's output counts only where no later step has digested it. */
function mergeResults({ steps }: Plan, states: StepStates, family: HookContext['scope']['model']['family']): string[] {
  const seen = new Set<string>();
  const isNew = (line: string): boolean =>
    line.trim() !== '' && !seen.has(line.trim()) && Boolean(seen.add(line.trim()));
  const share = RESULTS_TOKENS / steps.length;
  return steps.map((step) => {
    const { status, output, detail } = stateOf(states, step.id);
    const digested =
      step.tool &&
      steps.some(({ id, dependsOn }) => dependsOn.includes(step.id) && stateOf(states, id).status === 'done');
    const text = status !== 'done' ? detail : digested ? '' : output;
    const budget = step.tool || status !== 'done' ? Math.min(share, RAW_OUTPUT_TOKENS) : share;
    return `Step "${step.title}": ${status}\n${clip((text ?? '').split('\n').filter(isNew).join('\n'), budget, family)}`.trim();
  });
}

/** Written by code, so that no answer can hide a failed step. */
export function ledgerOf(plan: Plan, states: StepStates): string {
  const lines = plan.steps.map(({ id, title }) => {
    const { status, detail } = stateOf(states, id);
    const [first, ...rest] = detail?.trim().split('\n') ?? [];
    const cause = [first, ...rest.slice(-3)].filter(Boolean).join(' ').slice(0, 600);
    const ending = status === 'running' || status === 'checking' ? 'interrupted' : status;
    return `- ${SIGNS[status] ?? '○'} ${title}: ${ending}${cause ? `. ${codeSpan(cause)}` : ''}`;
  });
  const { seconds, costUsd } = estimateOf(plan);
  const { spent } = plan;
  return `${lines.join('\n')}\n\nCost ${money(spent.costUsd)} (estimated ${money(costUsd)}), time ${duration(spent.seconds)} (estimated ${duration(seconds)}).`;
}

function asMarkdown({ summary, findings, details, next_actions, headings }: Answer): string {
  const list = (items: string[]): string => items.map((item) => `- ${item}`).join('\n');
  const section = (heading: string, body: string): string[] => (body.trim() ? [`## ${heading}`, body] : []);
  return [
    summary,
    ...section(headings.findings, list(findings)),
    ...section(headings.details, details),
    ...section(headings.next_actions, list(next_actions)),
  ].join('\n\n');
}

/** Returns the answer for the user, and saves it with the plan's data as Markdown and JSON. */
export async function respond(
  plan: Plan,
  states: StepStates,
  crew: Crew,
  home: string,
  { scope, signal }: HookContext,
): Promise<string> {
  const results = mergeResults(plan, states, scope.model.family);
  const role = {
    id: 'respond',
    prompt: crew.text('plans/respond', { language: plan.intent.language }),
    layout: { id: 'minimal' },
    tools: [],
  };
  const form = { tool: 'submit_report', what: 'report', schema, accept: (answer: Answer) => answer };
  const answer = await new Submitter(crew, role, form, 'inherit')
    .request(
      {
        prompt: [plan.request, ...(plan.messages ?? []).map(({ text }) => text)].join('\n\n'),
        context: results,
        label: 'Writing the report',
      },
      signal,
    )
    // The work is done, so its results must not be lost with the report.
    .catch((error) =>
      schema.parse({ summary: `The report could not be written. ${messageOf(error)}`, details: results.join('\n\n') }),
    );

  const path = join(home, 'plans', plan.id);
  const text = `${asMarkdown(answer)}\n\n---\n\n${ledgerOf(plan, states)}`;
  const diagram = fenced(toMermaid(new PlanGraph(plan.steps)), 'mermaid');
  writeAtomically(`${path}.md`, `# Plan ${plan.id}\n\n${plan.request}\n\n${text}\n\n${diagram}\n`);
  writeAtomically(`${path}.json`, `${JSON.stringify({ ...planData(plan, states), answer }, null, 2)}\n`);
  return `${text} Report: ${codeSpan(`${path}.md`)}`;
}
