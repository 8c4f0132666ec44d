import { type AgentScope, defineTool, type PreparedCall, type Tool, ToolError } from '@tongs/foundation';
import * as z from 'zod';
import { gatherBriefing } from './briefing.ts';
import { refuseSecrets, withDraft } from './draft.ts';
import type { CommitFlags } from './flags.ts';
import { makeCommit } from './make.ts';
import { describePlan, Proposal } from './overview.ts';
import { planCommit, requireUnchanged, requireWork } from './plan.ts';
import { type CommitPorts, openRepository } from './ports.ts';

export const messageInput = z.string().trim().min(1).max(20_000);

/** The files, their diff and the log's style, for the model. */
export async function briefCommit(
  flags: CommitFlags,
  scope: AgentScope,
  ports: CommitPorts,
  signal: AbortSignal,
): Promise<string> {
  const repository = await openRepository(scope, ports, signal);
  const plan = await planCommit(repository, flags, await ports.ownChanges(), signal);
  requireWork(plan);
  const briefing = await withDraft(repository, plan.files, { signal }, async (draft) => {
    await refuseSecrets(draft, ports.findSecrets, signal);
    return gatherBriefing(draft, plan, (path) => ports.mayRead(path, scope), signal);
  });
  return ports.text('reminders/commit-changes', { overview: describePlan(plan), ...briefing });
}

export function commitTool(ports: CommitPorts): Tool {
  return defineTool({
    name: 'commit',
    description: ports.text('tools/commit'),
    input: z.object({ message: messageInput.optional(), amend: z.boolean().optional() }),
    // Only the user can widen a commit.
    otherNames: { all: null },
    prepare({ message, amend }, scope) {
      const flags = ports.typedFlags() ?? { amend };
      if (message) return prepareCommit(message, flags, scope, ports);
      return {
        title: 'Look at the changes to commit',
        access: [],
        run: async ({ signal }) => ({ text: await briefCommit(flags, scope, ports, signal) }),
      };
    },
  });
}

async function prepareCommit(
  message: string,
  flags: CommitFlags,
  scope: AgentScope,
  ports: CommitPorts,
): Promise<PreparedCall> {
  const { lifetime } = ports;
  const repository = await openRepository(scope, ports, lifetime);
  const own = await ports.ownChanges();
  const plan = await planCommit(repository, flags, own, lifetime);
  requireWork(plan);
  const { amend } = plan;
  const title = `${amend ? 'Amend' : 'Commit'}: ${message.split('\n')[0]}`;
  const proposal = new Proposal(plan, message, () =>
    withDraft(repository, plan.files, { signal: lifetime }, (draft) =>
      refuseSecrets(draft, ports.findSecrets, lifetime),
    ),
  );
  return {
    title,
    access: [{ kind: 'command', command: amend ? 'git commit --amend' : 'git commit', cwd: scope.cwd }],
    preview: () => proposal.preview(),
    async run(context) {
      const call = { tool: 'commit', title, typed: !!ports.typedFlags() };
      const { remarks, ...chosen } = await proposal.settle(call, scope, context);
      if (!chosen.files.length && !amend) throw new ToolError('Nothing was committed: the user left out every file.');
      requireUnchanged(plan, await planCommit(repository, flags, own, context.signal));
      const report = await makeCommit(repository, { ...chosen, amend }, scope, context, ports);
      ports.onDone('commit');
      return { text: [report, ...remarks].join('\n') };
    },
  };
}
