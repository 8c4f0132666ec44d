import {
  briefCommit,
  briefPullRequest,
  type CommitPorts,
  commitTool,
  parseCommitFlags,
  parsePullRequestFlags,
  pullRequestTool,
} from '@tongs/core/commit';
import { splitArguments } from '@tongs/core/skill-runs';
import { type HookContext, type RunResult, type SlashResult, textOf, UserError } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import type { Thread } from '../../thread/thread.ts';
import type { AttachPorts } from '../mentions/attach.ts';

interface CommitParts extends Omit<CommitPorts, 'typedFlags' | 'onDone'>, Pick<AttachPorts, 'runTool'> {
  main: Thread;
  events: EventBus;
  logNotes(): void;
}

export type CommitCommand = ReturnType<typeof commitCommand>;

/** `/commit` and `/pr`, with their tools. */
export function commitCommand({ main, events, runTool, logNotes, ...given }: CommitParts) {
  let typedFlags: ReturnType<CommitPorts['typedFlags']>;
  const done = new Set<string>();
  const ports: CommitPorts = { ...given, typedFlags: () => typedFlags, onDone: (tool) => done.add(tool) };

  /** Only `/commit -m` does without the model, which otherwise writes the words. */
  async function serve(
    name: string,
    args: string,
    context: HookContext,
    askModel: (advice: string, briefing: string) => Promise<RunResult>,
  ): Promise<SlashResult> {
    const isPr = name === 'pr';
    const { advice, ...flags } = (isPr ? parsePullRequestFlags : parseCommitFlags)(splitArguments(args));
    typedFlags = flags;
    done.clear();
    try {
      if (typedFlags.message) return { result: await commitAtOnce(context) };
      const { signal } = context;
      const briefing = await (isPr ? briefPullRequest(main, ports, signal) : briefCommit(flags, main, ports, signal));
      const result = await askModel(advice, briefing);
      if (result.outcome !== 'done' || done.has(isPr ? 'pull_request' : 'commit')) return { result };
      return { result: { ...result, unmet: isPr ? 'No pull request was opened.' : 'No commit was made.' } };
    } finally {
      typedFlags = undefined;
    }
  }

  async function commitAtOnce(context: HookContext): Promise<RunResult> {
    let denied = false;
    const unsubscribe = events.subscribe((event) => {
      denied ||= event.type === 'tool_denied';
    });
    const input = { message: typedFlags?.message, amend: typedFlags?.amend };
    const result = await runTool('commit', input, context).finally(unsubscribe);
    const outcome = textOf(result);
    // A denial is worded for the model, and the front end has shown its reason.
    if (result.isError) throw new UserError(denied ? 'Nothing was committed: permission was denied.' : outcome);
    main.note(ports.text('reminders/commit-made', { outcome }));
    // Stored now, it outlasts the process and makes this conversation the latest.
    if (main.conversation.head !== undefined) logNotes();
    // On the screen, the tool's own line has said it already.
    return { outcome: 'done', text: outcome, turns: 0 };
  }

  return { serve, commitTool: commitTool(ports), pullRequestTool: pullRequestTool(ports) };
}
