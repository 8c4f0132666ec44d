import { UsageError, UserError } from '@tongs/foundation';
import { dollars, shortened } from '@tongs/foundation/text';
import type { Command } from 'commander';
import type { Flags } from '../arguments/flags.ts';
import { agentOptions } from '../arguments/options.ts';
import { type JobHome, openJobHome } from '../jobs/home.ts';
import type { Entry } from '../jobs/listing.ts';
import { print, printError } from '../terminal/print.ts';
import { asListing, printListing, withExamples } from './listing.ts';

const listing = () => import('../jobs/listing.ts');
const finish = () => import('../jobs/finish.ts');
const scripting = () => import('../jobs/scripting.ts');

export function define(command: Command): void {
  asListing(command, [
    'tongs --bg "fix the flaky test" --until "npm test" --permission-mode auto',
    'tongs jobs',
    'tongs jobs wait 3f2a91c4 && tongs jobs merge 3f2a91c4',
  ])
    .option('--all', 'include other projects')
    .action(() => list(command));

  const verb = (name: string, summary: string, words = ''): Command =>
    withExamples(command.command(name), [`tongs jobs ${name} 3f2a91c4${words}`])
      .description(summary)
      .argument('<id>', "the job's id or its beginning, or its worktree's name");
  const onEntry =
    <Options>(work: (home: JobHome, entry: Entry, options: Options) => Promise<string | undefined>) =>
    async (id: string, options: Options): Promise<void> => {
      const home = openJobHome();
      const outcome = await work(home, (await listing()).findEntry(home, id), options);
      if (outcome) print(outcome);
    };

  verb('wait', 'wait for its end, and print and exit as -p would have').action(
    onEntry(async (home, { id, job, doing }) => {
      if (!job) throw new UserError(`${id} is a worktree without a job (${doing}).`);
      const { json, outputFormat } = command.optsWithGlobals();
      return void (await (await scripting()).waitFor(home, id, json || outputFormat !== 'text'));
    }),
  );
  verb('send', 'give it a message; an idle or interrupted job goes on with it', ' "add a test too"')
    .argument('<text...>', 'the message, or a slash command')
    .action(async (id: string, words: string[]) => {
      const [home, text] = [openJobHome(), words.join(' ').trim()];
      if (!text) throw new UsageError('The message is empty.');
      await (await scripting()).sendTo(home, id, text, (note) => printError(`notice: ${note}`));
    });
  verb('stop', 'stop it, and keep its work').action(
    onEntry(async (home, entry) => (await finish()).stopEntry(home, entry)),
  );
  verb('review', 'show what a merge would bring').action(
    onEntry(async (home, entry) => (await import('../jobs/review.ts')).review(home, entry)),
  );
  verb('merge', 'bring its changes into your files, and remove its worktree')
    .option('--resolve', 'if they conflict with yours, have the job resolve that')
    .action(
      onEntry(async (home, entry, options: { resolve?: boolean }) => (await finish()).mergeEntry(home, entry, options)),
    );
  verb('drop', 'remove it, with its worktree and branch')
    .option('--force', 'without asking, even if its work is not merged')
    .action(onEntry(drop));
  command
    .command('serve <id>', { hidden: true })
    .action(async (id: string) => (await import('../jobs/server.ts')).serveJob(id));
}

async function drop(home: JobHome, entry: Entry, { force }: { force?: boolean }): Promise<string> {
  const { dropEntry, unmergedWork } = await finish();
  const work = !force && (await unmergedWork(entry));
  if (work) {
    const loss = `${entry.id} has ${work}, which would be lost.`;
    if (!process.stdin.isTTY) throw new UserError(`${loss} Merge it, or pass --force.`);
    const answer = await (await import('../jobs/ask.ts')).askLine(`${loss} Drop it? [y/N] `);
    if (!/^y(es)?$/.test(answer)) throw new UserError('Nothing was dropped.');
  }
  return dropEntry(home, entry);
}

async function list(command: Command): Promise<void> {
  const flags = command.optsWithGlobals<Flags & { all?: boolean; json?: boolean }>();
  if (flags.outputFormat === 'json') command.setOptionValue('json', true);
  const { all: everywhere, json: _, ...shared } = flags;
  const home = openJobHome();
  if (!command.opts().json && process.stdin.isTTY && process.stdout.isTTY)
    return (await import('../jobs/board/index.ts')).runBoard(home, agentOptions(shared), everywhere);

  const { costOf, linesOf, listEntries, stepCount } = await listing();
  const rows = await Promise.all(
    listEntries(home, { everywhere }).map(async (entry) => {
      const { job: _job, isFormer: _isFormer, worktree, updatedAt, ...fields } = entry;
      const facts = { branch: worktree?.row.branch ?? null, costUsd: costOf(home, entry) };
      return { ...fields, ...facts, ...(await linesOf(home, entry)), updatedAt: new Date(updatedAt).toISOString() };
    }),
  );
  printListing(
    command,
    rows,
    {
      ID: ({ id }) => id,
      STATE: ({ state }) => state,
      BRANCH: ({ branch }) => branch ?? '',
      LINES: ({ files, added, removed }) => (files ? `+${added} -${removed}` : ''),
      COST: ({ costUsd }) => (costUsd === null ? '' : dollars(costUsd)),
      TITLE: ({ title }) => shortened(title, 40),
      DOING: ({ doing, steps }) => shortened(steps ? `${stepCount(steps)}. ${doing}` : doing, 60),
    },
    'No jobs. Start one with: tongs --bg "PROMPT"',
  );
}
