import { briefCommit, type CommitFlags, type CommitPorts, commitTool, parseCommitFlags } from '@tongs/core/commit';
import { splitArguments } from '@tongs/core/skill-runs';
import { type HookContext, type RunResult, type SlashResult, textOf, UserError } from '@tongs/foundation';
import type { EventBus } from '@tongs/foundation/events';
import type { Thread } from '../../thread/thread.ts';
import type { AttachPorts } from '../mentions/attach.ts';

interface CommitParts extends Omit<CommitPorts, 'typedFlags'>, Pick<AttachPorts, 'runTool'> {
  main: Thread;
  events: EventBus;
}

export type CommitCommand = ReturnType<typeof commitCommand>;

export function commitCommand({ main, events, runTool, ...given }: CommitParts) {
  let typedFlags: CommitFlags | undefined;
  const ports: CommitPorts = { ...given, typedFlags: () => typedFlags };

  /** `/commit`. Only without `-m` does it need the model, to write the message. */
  async function serve(
    args: string,
    context: HookContext,
    askModel: (advice: string, briefing: string) => Promise<RunResult>,
  ): Promise<SlashResult> {
    const { advice, ...flags } = parseCommitFlags(splitArguments(args));
    typedFlags = flags;
    let denied = false;
    const unsubscribe = events.subscribe((event) => {
      denied ||= event.type === 'tool_denied';
    });
    try {
      if (!flags.message)
        return { result: await askModel(advice, await briefCommit(flags, main, ports, context.signal)) };
      const result = await runTool('commit', { ...flags }, context);
      const outcome = textOf(result);
      // A denial is worded for the model, and the front end has shown its reason.
      if (result.isError) throw new UserError(denied ? 'Nothing was committed: permission was denied.' : outcome);
      main.note(ports.text('reminders/commit-made', { outcome }));
      // On the screen, the tool's own line has said it already.
      return { result: { outcome: 'done', text: outcome, turns: 0 } };
    } finally {
      typedFlags = undefined;
      unsubscribe();
    }
  }

  return { serve, tool: commitTool(ports) };
}
