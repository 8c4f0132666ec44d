import type { AgentOptions } from '@tongs/agent';
import { PlanStore, planData, showPlan } from '@tongs/agent/plans';
import { UsageError } from '@tongs/foundation';
import { truncated } from '@tongs/foundation/text';
import type { Command } from 'commander';
import { amount, type Flags, wholeNumber } from '../arguments/flags.ts';
import { agentOptions, checkCombination } from '../arguments/options.ts';
import { print, printJson } from '../terminal/print.ts';
import { asListing, printListing, withExamples } from './listing.ts';
import { inWorkspace } from './workspace.ts';

type PlanFlags = Flags & { maxParallel?: number; maxCost?: number; maxTime?: number; json?: boolean };

export function define(command: Command): void {
  withExamples(command, [
    'tongs plan "move the date handling to Temporal"',
    'tongs plan -p "add rate limiting" --max-cost 2     print the plan; nothing runs',
    'tongs plan approve 3f2a91c4 --permission-mode auto',
    'tongs plan approve 3f2a91c4 --permission-mode auto --bg',
    'tongs plan resume 3f2a91c4',
  ])
    .argument('<request...>', 'what to do')
    .option('--max-parallel <n>', 'how many steps run at once', wholeNumber)
    .option('--max-cost <usd>', 'pause when the steps have cost this much', amount)
    .option('--max-time <seconds>', 'pause when the steps have taken this long', amount)
    .action((words: string[]) => converse(command, `-- ${words.join(' ')}`));
  defineList(command);
  defineShow(command);
  defineRun(command, 'approve', 'run a plan, or a step that waits for approval');
  defineRun(command, 'resume', 'go on with a plan; finished steps are not redone unless undone');
}

function defineList(command: Command): void {
  const list = asListing(command.command('list').description("list this project's plans"), ['tongs plan list --json']);
  list.action(() =>
    withStore(list, (store) => {
      const rows = store.list().map(({ id, status, request, createdAt, steps }) => ({
        id,
        status: status === 'approved' ? (store.isRunning(id) ? 'running' : 'interrupted') : status,
        request,
        createdAt,
        steps: steps.length,
      }));
      printListing(
        list,
        rows,
        {
          ID: (row) => row.id,
          STATUS: (row) => row.status,
          STEPS: (row) => String(row.steps),
          REQUEST: (row) => truncated(row.request, 70),
        },
        'No plans yet.',
      );
    }),
  );
}

function defineShow(command: Command): void {
  const show = withExamples(command.command('show <id>').description('print a plan and its progress'), [
    'tongs plan show 3f2a91c4',
  ]);
  show.option('--json', 'print it as JSON').action((id: string, { json }: PlanFlags) =>
    withStore(show, (store) => {
      const plan = store.find(id);
      if (json) printJson(planData(plan, store.states(plan)), 2);
      else print(showPlan(plan, store.states(plan)));
    }),
  );
}

function defineRun(command: Command, verb: 'approve' | 'resume', summary: string): void {
  const run = withExamples(command.command(`${verb} <id>`).description(summary), [
    `tongs plan ${verb} 3f2a91c4 --permission-mode auto`,
  ]);
  run.action(async (id: string) => {
    const { id: whole, resume } = await inWorkspace(run, (workspace) => {
      const plan = new PlanStore(workspace).find(id);
      return { id: plan.id, resume: workspace.conversations.list().find((row) => row.id === plan.sessionId)?.id };
    });
    await converse(run, `${verb} ${whole}`, resume);
  });
}

function withStore(command: Command, work: (store: PlanStore) => void): Promise<void> {
  return inWorkspace(command, (workspace) => work(new PlanStore(workspace)));
}

/** A plan runs as the `/plan` command of a conversation: in the terminal interface if there is one. */
async function converse(command: Command, args: string, resume?: string): Promise<void> {
  const { maxParallel, maxCost, maxTime, ...flags } = command.optsWithGlobals<PlanFlags>();
  const limits = Object.entries({ parallel: maxParallel, cost: maxCost, time: maxTime }).filter(([, value]) => value);
  const text = ['/plan', ...limits.map(([name, value]) => `--max-${name} ${value}`), args].join(' ');
  const options = { ...agentOptions(flags), ...(resume && { resume }) };
  const here = async (prompt: string, given: AgentOptions): Promise<void> =>
    !flags.print && flags.outputFormat === 'text' && process.stdin.isTTY && process.stdout.isTTY
      ? (await import('../tui/index.ts')).runTui(prompt, given)
      : (await import('../headless/index.ts')).runUnattended(prompt, given, flags);
  if (flags.bestOf) throw new UsageError('--best-of does not go with a plan.');
  if (!flags.bg && !flags.worktree) return here(text, options);
  checkCombination(flags);
  return (await import('../jobs/flags.ts')).converseWithJobFlags(text, options, flags, here);
}
