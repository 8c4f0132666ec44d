import { type AgentOptions, openWorkspace } from '@tongs/agent';
import { UsageError } from '@tongs/foundation';
import type { Workspace } from '@tongs/foundation/settings';
import type { Command } from 'commander';
import type { Flags } from '../arguments/flags.ts';
import { agentOptions } from '../arguments/options.ts';
import { printError } from '../terminal/print.ts';

/** Runs a subcommand's work in the project that the shared flags describe. */
export async function inWorkspace<Value>(
  command: Command,
  work: (workspace: Workspace, options: AgentOptions) => Value | Promise<Value>,
): Promise<Value> {
  const options = agentOptions(command.optsWithGlobals<Flags>());
  const workspace = await openWorkspace(options, (text) => printError(`warning: ${text}`));
  try {
    return await work(workspace, options);
  } finally {
    workspace.database.close();
  }
}

/** The conversation that `--session` or `--resume` names. */
export function namedSession(command: Command): string | undefined {
  const { session, resume } = command.optsWithGlobals<Flags & { session?: string }>();
  if (resume === true) throw new UsageError('Give the conversation as --session ID. `tongs sessions` lists them.');
  return session ?? resume;
}
