import { parseInput } from '@tongs/core/registry';
import { type AgentHook, ownToolName, type RunResult, UserError } from '@tongs/foundation';
import { exactRule } from '@tongs/foundation/permissions';
import { installedAgents } from '@tongs/provider/external';
import type { Host } from '../../host/host.ts';
import { modelIfExternal } from '../external/model.ts';
import { Agents } from './agents.ts';
import { crewOf } from './crew.ts';
import { Site } from './site.ts';
import { PlanStages } from './stages.ts';
import type { Resources } from './steps.ts';
import { PlanStore } from './store.ts';
import { loadTaxonomy } from './taxonomy.ts';

export async function runPlan(args: string, host: Host, hooks: AgentHook[], signal: AbortSignal): Promise<RunResult> {
  const { workspace, main, runner, events, secrets } = host;
  const store = new PlanStore(workspace);
  const agents = new Agents(host.prompter.library.agents, installedAgents(workspace), host.text);
  const crew = crewOf(host);
  const stages = new PlanStages(
    {
      main,
      crew,
      events,
      home: workspace.home,
      store,
      agents,
      site: new Site(await host.checkpoints.recorder(), host.checkpoints, main),
      defaultLimits: workspace.settings.plan,
      resources: () => resources(host, store, agents, signal),
      mask: (text) => secrets.mask(text),
      allowCommand: (command) => host.permissions.grant([exactRule('Bash', command)], 'request'),
      admit: (input, keep) =>
        runner.admit(main, input, signal, (log, text) =>
          workspace.database.transaction(() => {
            const entryId = log();
            keep({ entryId, text });
            return entryId;
          }),
        ),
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
  const setRerun = (rerun: string): void => main.emit({ type: 'status', status: { rerun } });
  setRerun(secrets.mask(`/plan ${args}`));
  const unsubscribe = events.subscribe((event) => event.type === 'plan' && setRerun(`/plan resume ${event.planId}`));
  return stages.run(args).finally(() => {
    unsubscribe();
    setRerun('');
  });
}

async function resources(
  { workspace, main, gateway, tools, permissions }: Host,
  store: PlanStore,
  agents: Agents,
  signal: AbortSignal,
): Promise<Resources> {
  const { smallModel } = workspace.settings;
  const taxonomy = loadTaxonomy(workspace);
  for (const [layer, executor] of Object.entries(taxonomy.layers))
    agents.of({ executor }, `.tongs/plans.yaml: layers.${layer}: `);
  return {
    cwd: workspace.cwd,
    taxonomy,
    samples: store.samples(),
    agents,
    model: main.model.name,
    smallModel: smallModel && (await gateway.resolve(smallModel)).name,
    async ownModel(agent) {
      if (agent.model === 'inherit') return main.model.name;
      return (modelIfExternal(agent) ?? (agent.model ? await gateway.resolve(agent.model) : undefined))?.name;
    },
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
