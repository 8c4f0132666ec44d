import type { AgentOptions } from '@tongs/agent';
import { UsageError } from '@tongs/foundation';
import { isRecord, readJsonArgument, readTextFile } from '@tongs/foundation/files';
import { splitRules } from '@tongs/foundation/permissions';
import type { Flags } from './flags.ts';

/** Flags that the agent takes under another name or in another form. The rest pass as they are. */
export function agentOptions(flags: Flags): AgentOptions {
  const { resume, permissionMode, jsonSchema, agents, tools, keepTasks: _, ...same } = flags;
  const toolNames = tools?.flatMap(splitRules);
  const appended = [flags.appendSystemPrompt, textIn('--append-system-prompt-file', flags.appendSystemPromptFile)];
  return {
    ...same,
    resume: flags.continue ? 'latest' : resume === true ? 'pick' : resume,
    conversationId: flags.sessionId,
    permissionMode: flags.dangerouslySkipPermissions
      ? 'bypassPermissions'
      : permissionMode === 'dontAsk'
        ? 'default'
        : permissionMode,
    onlyTools: toolNames?.includes('default') ? undefined : toolNames,
    jsonSchema: objectIn('--json-schema', jsonSchema),
    agents: objectIn('--agents', agents),
    systemPrompt: flags.systemPrompt ?? textIn('--system-prompt-file', flags.systemPromptFile),
    appendSystemPrompt: appended.some((text) => text !== undefined) ? appended.filter(Boolean).join('\n\n') : undefined,
    fallbackModels: flags.fallbackModel?.flatMap((names) => names.match(/[^\s,]+/g) ?? []),
    addDirs: flags.addDir,
    mcpConfigs: flags.mcpConfig,
    pluginDirs: flags.pluginDir,
  };
}

/** Refuses flags that would otherwise do nothing. */
export function checkCombination(flags: Flags): void {
  const need = (given: unknown, flag: string, present: unknown, other: string): void => {
    if (given && !present) throw new UsageError(`${flag} needs ${other}.`);
  };
  const resumes = flags.continue || flags.resume;
  const streams = flags.outputFormat === 'stream-json';
  const listens = flags.inputFormat === 'stream-json';
  need(flags.forkSession, '--fork-session', resumes, '--continue or --resume');
  need(flags.sessionId && resumes, '--session-id with --continue or --resume', flags.forkSession, '--fork-session');
  need(listens, '--input-format stream-json', streams, '--output-format stream-json');
  need(flags.includePartialMessages, '--include-partial-messages', streams, '--output-format stream-json');
  need(flags.replayUserMessages, '--replay-user-messages', listens, '--input-format stream-json');
  need(flags.permissionPromptTool, '--permission-prompt-tool', listens, '--input-format stream-json');
  // The Agent SDK passes no -p.
  const headless = flags.print || listens;
  need(flags.outputFormat !== 'text', '--output-format', headless || flags.bg, '-p');
  need(flags.keepTasks, '--keep-tasks', flags.print && !listens, '-p, and its input as text');
  if (flags.keepTasks && (flags.bg || flags.bestOf || flags.worktree))
    throw new UsageError('--keep-tasks does not go with --bg, --best-of or --worktree.');
  need(
    flags.resume === true,
    '--resume without a terminal',
    !headless && !flags.bg,
    'an id. `tongs sessions` lists them',
  );
  need(flags.jsonSchema, '--json-schema', headless, '-p');
  need(!flags.sessionPersistence, '--no-session-persistence', headless, '-p');
  const notInJobs = [
    flags.sessionId && '--session-id',
    listens && '--input-format',
    !flags.sessionPersistence && '--no-session-persistence',
  ].find(Boolean);
  if (flags.bg && notInJobs) throw new UsageError(`${notInJobs} does not go with --bg.`);
  need(flags.permissionPrompts, '--permission-prompts', headless, '-p');
}

function objectIn(flag: string, value: string | undefined): Record<string, unknown> | undefined {
  if (value === undefined) return undefined;
  const { data } = readJsonArgument(flag, value);
  if (isRecord(data)) return data;
  throw new UsageError(`${flag} takes a JSON object.`);
}

function textIn(flag: string, path: string | undefined): string | undefined {
  if (path === undefined) return undefined;
  const text = readTextFile(path)?.trim();
  if (text === undefined) throw new UsageError(`${flag} names ${path}, which is not a file.`);
  return text;
}
