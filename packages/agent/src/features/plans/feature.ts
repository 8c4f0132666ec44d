import { parseInput } from '@tongs/core/registry';
import { type AgentHook, ownToolName, type RunResult, UserError } from '@tongs/foundation';
import { exactRule } from '@tongs/foundation/permissions';
import type { Feature, Host } from '../../host/host.ts';
import { openWorkplace } from '../undo/in-worktree.ts';
import { crewOf } from './crew.ts';
import type { Resources } from './steps.ts';

export const plans: Feature = (host) => {
  // Empty unless a plan is running, so that other requests pay nothing.
  const hooks: AgentHook[] = [];
  const command = {
    name: 'plan',
    description: 'Plan a large task, approve it, and run its steps in parallel',
    argumentHint: '<request> | list | show ID | approve ID | resume ID',
  };
  return {
    hooks,
    slashCommands: () => [
      { ...command, run: async (args, { signal }) => ({ result: await runPlan(args, host, hooks, signal) }) },
    ],
  };
};

async function runPlan(args: string, host: Host, hooks: AgentHook[], signal: AbortSignal): Promise<RunResult> {
  const { workspace, main, runner, events, secrets } = host;
  const [{ PlanStages }, { PlanStore }] = await Promise.all([import('./stages.ts'), import('./store.ts')]);
  const crew = crewOf(host);
  const stages = new PlanStages(
    {
      main,
      crew,
      events,
      home: workspace.home,
      store: new PlanStore(workspace),
      defaultLimits: workspace.settings.plan,
      resources: () => resources(host, signal),
      mask: (text) => secrets.mask(text),
      allowCommand: (command) => host.permissions.grant([exactRule('Bash', command)], 'request'),
      createWorktree: (title, stop) => openWorkplace(host.checkpoints, main, title, stop),
      async beginRequest() {
        const refusal = await runner.beginRequest(main, { text: `/plan ${args}` }, signal);
        if (refusal) throw new UserError(refusal);
      },
      withHook(hook, work) {
        hooks.push(hook);
        return work().finally(() => hooks.pop());
      },
    },
    signal,
  );
  return stages.run(args);
}

async function resources(
  { workspace, main, gateway, tools, permissions }: Host,
  signal: AbortSignal,
): Promise<Resources> {
  const { smallModel } = workspace.settings;
  return {
    cwd: workspace.cwd,
    taxonomy: (await import('./taxonomy.ts')).loadTaxonomy(workspace),
    model: main.model.name,
    smallModel: smallModel && (await gateway.resolve(smallModel)).name,
    costOf: (model, usage) => gateway.router.costOf(model, usage),
    judgeCommand: (command) =>
      permissions.judge(
        { tool: 'bash', input: { command }, access: [{ kind: 'command', command, cwd: main.cwd }] },
        // The plan may be approved in another mode than this one.
        { tree: main.tree, cwd: main.cwd, mode: 'default' },
      ),
    async checkTool(name, params) {
      const tool = await tools.find(ownToolName(name), main, signal);
      if (params) parseInput(tool, params);
    },
  };
}
