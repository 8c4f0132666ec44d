import {
  type AgentScope,
  defineTool,
  type PreparedCall,
  type RenderText,
  type Tool,
  ToolError,
} from '@tongs/foundation';
import * as z from 'zod';
import { gatherBriefing } from './briefing.ts';
import type { CommitFlags } from './flags.ts';
import { makeCommit } from './make.ts';
import type { OwnChanges } from './ownership.ts';
import { type CommitPlan, describePlan, MIXED_WARNING, planCommit } from './plan.ts';
import { Repository } from './repository.ts';

export interface CommitPorts {
  env: NodeJS.ProcessEnv;
  text: RenderText;
  mayRead(path: string, scope: AgentScope): boolean;
  /** The flags of the `/commit` that is being served. They outrank the model's. */
  typedFlags(): CommitFlags | undefined;
  ownChanges(): Promise<OwnChanges>;
  lifetime: AbortSignal;
}

/** The files, their diff and the log's style, for the model. */
export async function briefCommit(
  flags: CommitFlags,
  scope: AgentScope,
  ports: CommitPorts,
  signal: AbortSignal,
): Promise<string> {
  const repository = await Repository.around(scope.cwd, ports.env, signal);
  const plan = await planCommit(repository, flags, await ports.ownChanges(), signal);
  const briefing = await gatherBriefing(repository, plan, (path) => ports.mayRead(path, scope), signal);
  return ports.text('reminders/commit-changes', { overview: describePlan(plan), ...briefing });
}

export function commitTool(ports: CommitPorts): Tool {
  return defineTool({
    name: 'commit',
    description: ports.text('tools/commit'),
    input: z.object({
      message: z.string().trim().min(1).max(20_000).optional(),
      all: z.boolean().optional(),
      amend: z.boolean().optional(),
    }),
    prepare({ message, ...asked }, scope) {
      const flags = ports.typedFlags() ?? asked;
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
  const repository = await Repository.around(scope.cwd, ports.env, ports.lifetime);
  // Read now: while this call runs it holds the checkpoints, and a second read would wait for it.
  const own = await ports.ownChanges();
  const plan = await planCommit(repository, flags, own, ports.lifetime);
  const command = plan.amend ? 'git commit --amend' : 'git commit';
  let shown = false;
  return {
    title: `${plan.amend ? 'Amend' : 'Commit'}: ${message.split('\n')[0]}`,
    // The repository's hooks run with the user's rights.
    access: [{ kind: 'command', command, cwd: scope.cwd, outsideSandbox: true }],
    async preview() {
      shown = true;
      return { kind: 'text', text: `${describePlan(plan)}\n\nMessage:\n${message.replace(/^(?=.)/gm, '  ')}` };
    },
    async run({ signal }) {
      // A rule or a mode can spare the modal, but not the question about someone else's work.
      if (!shown && plan.mixed.length) await confirmMixed(plan, message, scope, signal);
      if (JSON.stringify(await planCommit(repository, flags, own, signal)) !== JSON.stringify(plan)) {
        throw new ToolError('The files to commit changed in the meantime, so nothing was committed. Try again.');
      }
      const report = await makeCommit(repository, plan, message, signal);
      return { text: plan.secrets.length ? `${report}\nLeft out as secret: ${plan.secrets.join(', ')}` : report };
    },
  };
}

async function confirmMixed(plan: CommitPlan, message: string, scope: AgentScope, signal: AbortSignal): Promise<void> {
  const answer = await scope.ask(
    {
      kind: 'choice',
      title: 'Commit your own changes too?',
      body: `${describePlan(plan)}\n\nMessage:\n${message}`.replace(/^/gm, '    '),
      choices: [
        { value: 'cancel', label: 'No, commit nothing' },
        { value: 'commit', label: 'Yes, commit the whole files' },
      ],
    },
    signal,
  );
  if (answer === 'commit') return;
  throw new ToolError(
    `Nothing was committed: ${plan.mixed.join(', ')} ${MIXED_WARNING}. The user can stage the parts that they want, or use /commit --all.`,
  );
}
