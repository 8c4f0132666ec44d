import { type RunResult, type SlashContext, UserError } from '@tongs/foundation';
import { table } from '@tongs/foundation/markdown';
import { dollars, shortList } from '@tongs/foundation/text';
import type { Host } from '../../host/host.ts';
import { runSubAgent, type SubAgentMessage } from '../../thread/sub-agent.ts';
import { leaveWorkplace, openWorkplace, type Workplace } from '../undo/in-worktree.ts';
import { Contest, type Ending } from './contest.ts';
import type { Judge } from './until.ts';

const MAX_ATTEMPTS = 10;

interface Attempt extends Ending {
  model: string;
  place: Workplace;
  added: number;
  removed: number;
}

interface Parts {
  host: Pick<
    Host,
    'main' | 'gateway' | 'runner' | 'checkpoints' | 'createThread' | 'events' | 'text' | 'options' | 'secrets'
  >;
  judge: Judge;
}

/** One attempt for each model, as sub-agents of one request: they share its budget, and one undo reverts the winner. */
export async function bestOf(
  args: string,
  command: string | undefined,
  parts: Parts,
  { signal, images }: SlashContext,
): Promise<RunResult> {
  const { main, gateway, runner, options, checkpoints, secrets, text: render } = parts.host;
  const [, list = '', prompt = ''] = /^(\S+)\s+(.+)$/s.exec(args) ?? [];
  const models = list.split(',').filter(Boolean);
  if (models.length < 2 || models.length > MAX_ATTEMPTS)
    throw new UserError(`Name 2 to ${MAX_ATTEMPTS} models and a task: /best-of MODEL,MODEL TASK`);
  if (!command) throw new UserError('The attempts need a judge. Name one first: /until COMMAND');
  for (const model of models) await gateway.resolve(model);
  const refusal = await runner.beginRequest(main, { text: prompt, images }, signal);
  if (refusal) throw new UserError(refusal);

  const { setting, store } = await checkpoints.recorder();
  const contest = new Contest(main.conversation, secrets.mask(`${args}\n${command}`), setting);
  const attempt = async (model: string, index: number): Promise<Attempt> => {
    const begun = contest.begun(index);
    const place = await openWorkplace(checkpoints, main, `Attempt of ${model}`, signal, begun.worktree);
    contest.note(index, place.worktree, begun.ending);
    const context = [
      render('reminders/until', { command }),
      ...(begun.worktree ? [render('reminders/attempt-begun')] : []),
    ];
    const ending = begun.ending ?? (await work(place, { prompt, label: model, context }, parts, signal));
    if (ending.result.outcome === 'done' || (ending.result.outcome === 'failed' && !signal.aborted))
      contest.note(index, place.worktree, ending);
    return { model, place, ...ending, ...(await place.worktree.lines(store)) };
  };
  const settled = await Promise.allSettled(models.map(attempt));
  const attempts = settled.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
  const turns = attempts.reduce((sum, { result }) => sum + result.turns, 0);
  const passed = attempts.filter(({ result }) => result.outcome === 'done').sort(byMerit);
  const report = tableOf(attempts, passed[0]);
  const unmerged = async (outcome: RunResult['outcome'], cause: string): Promise<RunResult> => {
    const kept = await Promise.all(attempts.map(({ place }) => leaveWorkplace(place)));
    return { outcome, text: cause + (kept.some(Boolean) ? ' `tongs jobs` lists the attempts.' : ''), turns };
  };
  if (signal.aborted) return unmerged('stopped', 'Stopped.');
  for (const each of settled) if (each.status === 'rejected') return unmerged('failed', each.reason.message);

  const mayPick = passed.length && main.attended && options.job?.isWatched() !== false;
  const winner = mayPick ? await pick(passed, report, main, signal) : passed[0];
  const merge = await winner?.place.merge();
  const broke = attempts.find(({ result }) => result.outcome === 'max_budget');
  if (merge || !(signal.aborted || broke)) contest.end();
  if (!winner || !merge || merge.conflicts.length) {
    main.emit({ type: 'output', text: report });
    const clashing = shortList(merge?.conflicts.map(({ path }) => path) ?? []);
    if (clashing) return unmerged('failed', `The winner conflicts with changes made meanwhile, in ${clashing}.`);
    if (passed.length) return unmerged('stopped', 'Nothing was applied.');
    return unmerged(broke ? 'max_budget' : 'failed', `No attempt passed the check. ${broke?.result.text ?? ''}`.trim());
  }
  await Promise.all(attempts.map(({ place }) => place.worktree.remove()));
  const files = shortList(merge.merged) || 'no file changed';
  const text = `${report}\n\nApplied the attempt of ${winner.model}: ${files}.\n\n${winner.result.text}`;
  main.note(text);
  runner.logNotes(main);
  main.emit({ type: 'output', text });
  return { outcome: 'done', text, turns };
}

async function work(place: Workplace, message: SubAgentMessage, parts: Parts, signal: AbortSignal): Promise<Ending> {
  const { main, createThread, runner, events } = parts.host;
  const startedAt = performance.now();
  const definition = { ...main.definition, maxTurns: parts.host.options.maxTurns ?? main.definition.maxTurns };
  const thread = await createThread({ parent: main, definition, tree: place.worktree.tree, model: message.label });
  parts.judge.begin(thread, place.worktree);
  let costUsd: number | undefined = 0;
  const unsubscribe = events.subscribe((event) => {
    if (event.type !== 'reply' || event.agent !== thread.id) return;
    const added = event.message.usage.costUsd;
    costUsd = costUsd === undefined || added === undefined ? undefined : costUsd + added;
  });
  const result = await runSubAgent(runner, thread, message, signal).finally(unsubscribe);
  return { result, tampered: parts.judge.tampered.get(thread) ?? [], costUsd, ms: performance.now() - startedAt };
}

/** Weakening the check is the smallest change of all, so it comes last. */
const byMerit = (a: Attempt, b: Attempt): number =>
  Number(a.tampered.length > 0) - Number(b.tampered.length > 0) ||
  a.added + a.removed - b.added - b.removed ||
  (a.costUsd ?? 0) - (b.costUsd ?? 0);

function verdictOf({ result, tampered }: Attempt): string {
  if (result.outcome !== 'done') return `failed: ${result.text.split('\n')[0]}`;
  return tampered.length ? `passed, but changed ${shortList(tampered, 3)}` : 'passed';
}

function tableOf(attempts: Attempt[], best: Attempt | undefined): string {
  const rows = attempts.map((each) => [
    each.model,
    verdictOf(each) + (each === best ? ' (best)' : ''),
    `+${each.added} -${each.removed}`,
    each.costUsd === undefined ? 'unknown' : dollars(each.costUsd),
    `${(each.ms / 1000).toFixed(1)} s`,
  ]);
  return table(['Model', 'Result', 'Lines', 'Cost', 'Time'], rows);
}

async function pick(passed: Attempt[], body: string, main: Host['main'], signal: AbortSignal) {
  const choices = [
    ...passed.map(({ model, added, removed }, i) => ({ value: `${i}`, label: model, detail: `+${added} -${removed}` })),
    { value: 'none', label: 'None for now', detail: 'keep them all, to review in `tongs jobs`' },
  ];
  const answer = await main.ask({ kind: 'choice', title: 'Apply which attempt?', body, choices }, signal);
  return passed.find((_, i) => `${i}` === answer);
}
