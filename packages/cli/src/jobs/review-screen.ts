// The review screen on what a merge would bring. The job's process is started only to revert, or to take comments.
import { isDeepStrictEqual } from 'node:util';
import { isGenerated } from '@tongs/core/review';
import type { ChangedFile, Changes, FileDiff, ReviewCommand } from '@tongs/foundation';
import { isUnfinished, type Job } from '@tongs/foundation/jobs';
import { ownerLives } from '@tongs/foundation/storage';
import { runReview } from '../tui/review/alone.ts';
import { type Connection, connectTo } from './connection.ts';
import type { JobHome } from './home.ts';
import { sendTo } from './scripting.ts';

const OF = { scope: 'conversation' } as const;

interface Subject {
  /** Absent for a worktree that is no job's. */
  job?: Job;
  root: string;
  theme?: string;
  diffs(): Promise<(FileDiff & { remark?: string })[]>;
}

export async function showReview(home: JobHome, { job, root, theme, diffs }: Subject): Promise<string | undefined> {
  let connection: Connection | undefined;
  let answered = (_changes: Changes): void => {};
  let files: ChangedFile[] = [];
  const interrupted = job && isUnfinished(job.state) && !ownerLives(job.owner);
  const fixed = !job
    ? `This worktree has no job. Change its files in ${root}.`
    : interrupted
      ? 'The job was interrupted, and would go on. Attach to it to change its files.'
      : undefined;

  async function ask(command: ReviewCommand): Promise<Changes> {
    connection ??= await connectTo(
      home,
      job?.id ?? '',
      (message) => message.type === 'changes' && !message.more && answered(message),
    );
    const answer = new Promise<Changes>((resolve) => {
      answered = resolve;
    });
    connection.send(command);
    return Promise.race([answer, connection.lost]);
  }

  /** The job reverts from its own record, so that it is told and can redo. That record must be what was shown. */
  async function change(command: ReviewCommand): Promise<Pick<Changes, 'notice' | 'done'>> {
    if (command.type !== 'revert') return ask(command);
    const [shown, own] = [files, (await ask({ type: 'get_changes', of: OF })).files].map((list) =>
      list.find(({ path }) => path === command.path),
    );
    if (own && isDeepStrictEqual(own.hunks, shown?.hunks)) return ask({ ...command, version: own.version });
    return { notice: "Nothing was reverted: the file has changed, or that change is not the job's." };
  }

  async function answer(command: ReviewCommand): Promise<Changes> {
    const { notice, done }: Partial<Changes> = command.type === 'get_changes' ? {} : await change(command);
    files = (await diffs()).map(({ remark, ...diff }) => ({
      ...diff,
      note: remark,
      version: '',
      generated: isGenerated(diff.path),
    }));
    return { of: OF, root, files, notice, done, fixed };
  }

  const message = await runReview({ of: OF, only: true, cwd: job?.options.cwd ?? root, answer }, home.env, theme);
  connection?.close();
  if (!message || !job) return message;
  await sendTo(home, job.id, message, () => {});
  return `Sent your comments to ${job.id}.`;
}
