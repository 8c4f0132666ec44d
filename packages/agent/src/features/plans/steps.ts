import { existsSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { type AgentDefinition, messageOf, type Verdict } from '@tongs/foundation';
import { graphProblems, inferDependencies } from '@tongs/task/plan-graph';
import { type Agents, isEasy, onlyReads } from './agents.ts';
import { type Experience, estimate } from './estimates.ts';
import { type Plan, type Step, sourceOf, type Todo } from './plan.ts';
import { keyIn } from './taxonomy.ts';

const TOOL_SECONDS = 5;

export interface Resources extends Experience {
  cwd: string;
  agents: Agents;
  model: string;
  smallModel?: string;
  /** The model that the agent's definition fixes, if it does. */
  ownModel(agent: AgentDefinition): Promise<string | undefined>;
  judgeCommand(command: string): Promise<Verdict>;
  /** Throws unless the tool exists and, if they are given, takes the params. */
  checkTool(name: string, params?: Record<string, unknown>): Promise<void>;
}

export const totalCost = (steps: Step[]): number | null =>
  steps.some(({ costUsd }) => costUsd === null) ? null : steps.reduce((sum, { costUsd }) => sum + (costUsd ?? 0), 0);

/** Validates todos and gives each its dependencies, agent, model and estimate. Throws every fault at once. */
export async function toSteps(todos: Todo[], limits: Plan['limits'], resources: Resources): Promise<Step[]> {
  const { cwd } = resources;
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
  const assign = (thrifty: boolean): Promise<Step[]> =>
    Promise.all(
      ordered.map(async (todo) => {
        const agent = agentFor(todo, resources);
        const step = { ...todo, agent: todo.agent ? agent.id : undefined, executor: agent.id };
        if (todo.tool) return { ...step, seconds: TOOL_SECONDS, costUsd: 0 };
        const model =
          (await resources.ownModel(agent)) ??
          (((thrifty || isEasy(agent)) && resources.smallModel) || resources.model);
        return { ...step, model, ...estimate(model, todo.size, resources) };
      }),
    );
  const steps = await assign(false);
  return (totalCost(steps) ?? 0) > (limits.max_cost ?? Number.POSITIVE_INFINITY) ? assign(true) : steps;
}

/** The agent that it names, else its layer's. */
function agentFor({ agent, layer }: Pick<Todo, 'agent' | 'layer'>, { agents, taxonomy: { layers } }: Resources) {
  if (agent) return agents.of({ agent, executor: agent });
  const executor = layers[keyIn(layers, layer ?? '') ?? ''];
  if (executor) return agents.of({ executor });
  const fault = layer ? `"${layer}" is no layer.` : 'It needs a layer or an agent.';
  throw new Error(`${fault} Use one of: ${Object.keys(layers).join(', ')}.`);
}

const sourcesOf = ({ params = {} }: Pick<Todo, 'params'>): string[] =>
  Object.values(params).flatMap((param) => sourceOf(param) ?? []);

async function problemsOf(todo: Todo, resources: Resources): Promise<string[]> {
  const problems: string[] = [];
  try {
    const agent = agentFor(todo, resources);
    await resources.ownModel(agent);
    if (todo.writes.length && onlyReads(agent)) problems.push(`It writes files, and the agent ${agent.id} may not.`);
  } catch (error) {
    problems.push(messageOf(error));
  }
  if (sourceOf(todo.params?.command)) problems.push("Another step's output cannot be run as a command.");
  if (todo.params && Object.keys(todo.params).length && !todo.tool) problems.push('It has params but no tool.');
  if (todo.tool) {
    // Params that wait for an output are checked when the step runs.
    await resources
      .checkTool(todo.tool, sourcesOf(todo).length ? undefined : (todo.params ?? {}))
      .catch((error) => problems.push(messageOf(error)));
  }
  return problems.map((problem) => `"${todo.id}": ${problem}`);
}
