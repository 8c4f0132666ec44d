import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { messageOf, type Usage, type Verdict } from '@tongs/foundation';
import { graphProblems, inferDependencies } from '@tongs/task/plan-graph';
import { type Plan, type Step, sourceOf, type Todo } from './plan.ts';
import { keyIn, type Taxonomy } from './taxonomy.ts';

const TOOL_SECONDS = 5;

export interface Resources {
  cwd: string;
  taxonomy: Taxonomy;
  model: string;
  smallModel?: string;
  /** Undefined when the price is unknown. */
  costOf(model: string, usage: Usage): number | undefined;
  judgeCommand(command: string): Promise<Verdict>;
  /** Throws unless the tool exists and, if they are given, takes the params. */
  checkTool(name: string, params?: Record<string, unknown>): Promise<void>;
}

export const totalCost = (steps: Step[]): number | null =>
  steps.some(({ costUsd }) => costUsd === null) ? null : steps.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0);

/** Validates todos and gives each its dependencies, executor, model and estimate. Throws every fault at once. */
export async function toSteps(todos: Todo[], limits: Plan['limits'], resources: Resources): Promise<Step[]> {
  const { cwd, taxonomy } = resources;
  const named = todos.map((todo, index) => ({ ...todo, id: todo.id ?? String(index + 1) }));
  // A dependency may be given by its title.
  const idOf = (name: string): string =>
    (named.find(({ id }) => id === name) ?? named.find(({ title }) => title === name))?.id ?? name;
  const inRoot = (path: string): string => (isAbsolute(path) ? relative(cwd, path) : path);
  const verdicts = await Promise.all(named.map(({ check }) => (check ? resources.judgeCommand(check) : undefined)));
  const linked = named.map(({ depends_on, ...todo }, index) => ({
    ...todo,
    warning: verdicts[index]?.needsPerson ? verdicts[index].reason : undefined,
    reads: todo.reads.map(inRoot),
    writes: todo.writes.map(inRoot),
    dependsOn: [...new Set([...depends_on.map(idOf), ...sourcesOf(todo)])],
  }));

  const problems = [
    ...graphProblems(linked),
    ...named.flatMap(({ id }, index) =>
      verdicts[index]?.decision === 'deny' ? `"${id}": Its check cannot run. ${verdicts[index].reason}` : [],
    ),
    ...(await Promise.all(named.map((todo) => problemsOf(todo, resources)))).flat(),
  ];
  if (problems.length) throw new Error(problems.join('\n'));

  const ordered = inferDependencies(linked, (path) => existsSync(join(cwd, path)));
  const assign = (thrifty: boolean): Step[] =>
    ordered.map((todo) => {
      const executor = taxonomy.layers[keyIn(taxonomy.layers, todo.layer) as string] as Step['executor'];
      if (todo.tool) return { ...todo, executor, seconds: TOOL_SECONDS, costUsd: 0 };
      const easy = thrifty || executor === 'data' || executor === 'ops';
      const model = (easy && resources.smallModel) || resources.model;
      const { seconds, input, cached, output } = taxonomy.sizes[todo.size];
      // Priced apart: a step's cache reads are many requests, and no single one reaches a price step.
      const [fresh, perCached] = [
        { input, output, cacheRead: 0 },
        { input: 0, output: 0, cacheRead: 1 },
      ].map((usage) => resources.costOf(model, { ...usage, cacheWrite: 0 }));
      return {
        ...todo,
        executor,
        model,
        seconds,
        costUsd: fresh === undefined ? null : fresh + cached * (perCached ?? 0),
      };
    });
  const steps = assign(false);
  return (totalCost(steps) ?? 0) > (limits.max_cost ?? Number.POSITIVE_INFINITY) ? assign(true) : steps;
}

const sourcesOf = ({ params = {} }: Pick<Todo, 'params'>): string[] =>
  Object.values(params).flatMap((param) => sourceOf(param) ?? []);

async function problemsOf(todo: Todo, { taxonomy: { layers }, checkTool }: Resources): Promise<string[]> {
  const problems: string[] = [];
  if (!keyIn(layers, todo.layer))
    problems.push(`"${todo.layer}" is no layer. Use one of: ${Object.keys(layers).join(', ')}.`);
  if (sourceOf(todo.params?.command)) problems.push("Another step's output cannot be run as a command.");
  if (todo.params && Object.keys(todo.params).length && !todo.tool) problems.push('It has params but no tool.');
  if (todo.tool) {
    // Params that wait for an output are checked when the step runs.
    await checkTool(todo.tool, sourcesOf(todo).length ? undefined : (todo.params ?? {})).catch((error) =>
      problems.push(messageOf(error)),
    );
  }
  return problems.map((problem) => `"${todo.id}": ${problem}`);
}
