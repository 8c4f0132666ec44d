import { type AgentOptions, openWorkspace } from '@tongs/agent';
import type { Workspace } from '@tongs/foundation/settings';
import type { Command } from 'commander';
import { agentOptions, type Flags } from '../arguments/flags.ts';
import { printError } from '../terminal/print.ts';

/** Runs a subcommand's work in the project that the shared flags describe. */
export async function inWorkspace(
  command: Command,
  work: (workspace: Workspace, options: AgentOptions) => void | Promise<void>,
): Promise<void> {
  const options = agentOptions(command.optsWithGlobals<Flags>());
  const workspace = await openWorkspace(options, (text) => printError(`warning: ${text}`));
  try {
    await work(workspace, options);
  } finally {
    workspace.database.close();
  }
}
