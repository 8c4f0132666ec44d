import type { AgentOptions } from '@tongs/agent';
import {
  EFFORTS,
  type Effort,
  ownModeName,
  PERMISSION_MODES,
  type PermissionMode,
  SETTING_SOURCES,
  type SettingSource,
} from '@tongs/foundation';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { printError } from '../terminal/print.ts';

const OUTPUT_FORMATS = ['text', 'json', 'stream-json'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface Flags {
  print?: boolean;
  keepTasks?: boolean;
  verbose?: boolean;
  outputFormat: OutputFormat;
  inputFormat?: 'text' | 'stream-json';
  includePartialMessages?: boolean;
  replayUserMessages?: boolean;
  permissionPromptTool?: 'stdio';
  permissionPrompts?: 'host' | 'none';
  jsonSchema?: string;
  model?: string;
  effort?: Effort;
  fallbackModel?: string[];
  contextWindow?: number;
  permissionMode?: PermissionMode | 'dontAsk';
  dangerouslySkipPermissions?: boolean;
  tools?: string[];
  allowedTools?: string[];
  disallowedTools?: string[];
  trust?: boolean;
  addDir?: string[];
  continue?: boolean;
  resume?: string | true;
  forkSession?: boolean;
  sessionId?: string;
  name?: string;
  sessionPersistence: boolean;
  maxTurns?: number;
  maxBudgetUsd?: number;
  until?: string;
  bestOf?: string;
  bg?: boolean;
  worktree?: string | boolean;
  agent?: string;
  layout?: string;
  strictLayouts?: boolean;
  agents?: string;
  systemPrompt?: string;
  systemPromptFile?: string;
  appendSystemPrompt?: string;
  appendSystemPromptFile?: string;
  settings?: string;
  settingSources?: SettingSource[];
  bare?: boolean;
  strictMcpConfig?: boolean;
  executor?: AgentOptions['executor'];
  mcpConfig?: string[];
  pluginDir?: string[];
  /** Once `--debug` has opened the log, the function that writes to it. */
  debug?: AgentOptions['debug'];
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(value);
}

export function amount(value: string): number {
  if (!(Number(value) > 0)) throw new InvalidArgumentError('Give an amount above 0, such as 2.50.');
  return Number(value);
}

function permissionMode(value: string): Flags['permissionMode'] {
  if (value === 'dontAsk') return value;
  const mode = PERMISSION_MODES.find((name) => name === ownModeName(value));
  if (!mode) throw new InvalidArgumentError(`Allowed choices are ${PERMISSION_MODES.join(', ')}.`);
  return mode;
}

function uuid(value: string): string {
  if (!/^[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) throw new InvalidArgumentError('Give a UUID.');
  return value.toLowerCase();
}

function settingSources(value: string): SettingSource[] {
  return (value.toLowerCase().match(/[^\s,]+/g) ?? []).map((name) => {
    const source = SETTING_SOURCES.find((known) => known === name);
    if (!source) throw new InvalidArgumentError(`The sources are ${SETTING_SOURCES.join(', ')}.`);
    return source;
  });
}

const choice = (flags: string, help: string, choices: readonly string[]): Option =>
  new Option(flags, help).choices(choices);

/** What Claude Code's scripts and SDK pass. Each asks for what tongs does anyway, or belongs to the two-way stream. */
const hiddenFlags = (): Option[] => [
  new Option('--verbose'),
  new Option('--allow-dangerously-skip-permissions'),
  new Option('--await-initialize'),
  new Option('--initialize-fields <names>'),
  new Option('--replay-user-messages'),
  choice('--thinking <kind>', '', ['adaptive']),
  choice('--permission-prompt-tool <name>', '', ['stdio']),
  choice('--permission-prompts <target>', '', ['host', 'none']),
];

export function addFlags(command: Command): Command {
  command
    .optionsGroup('Conversation:')
    .addOption(new Option('-c, --continue', "go on with this project's latest conversation").conflicts('resume'))
    .option('-r, --resume [id]', 'go on with a conversation, by id or name; without one, pick')
    .option('--fork-session', 'with -c or -r, go on in a copy')
    .option('-n, --name <name>', "the conversation's title")
    .option('--session-id <uuid>', 'the id of a new conversation', uuid)

    .optionsGroup('Jobs:')
    .option('--bg', 'start a job that outlives the terminal, and print its id')
    .option('-w, --worktree [name]', 'work in a worktree, on the branch tongs/NAME')
    .option('--no-worktree', 'with --bg, work in this folder')
    .option('--until <command>', 'the work is done only when this check exits with 0')
    .option('--best-of <models>', 'one attempt for each model of a list with commas, judged by --until')

    .optionsGroup('Model:')
    .option('--model <provider/id>', 'the model')
    .option('--fallback-model <provider/id>', 'a model to use if that one fails; repeatable', repeated)
    .addOption(choice('--effort <level>', 'how hard it reasons', EFFORTS))
    .option('--context-window <tokens>', "the model's window, in place of the catalogue's", wholeNumber)
    .option('--max-turns <n>', 'stop after this many replies', wholeNumber)
    .option('--max-budget-usd <usd>', 'stop when the conversation has cost this much', amount)

    .optionsGroup('Permissions:')
    .addOption(choice('--permission-mode <mode>', 'what runs unasked', PERMISSION_MODES).argParser(permissionMode))
    .option('--dangerously-skip-permissions', 'the mode bypassPermissions')
    .option('--allowedTools <rules>', 'allow rules, such as "Bash(npm test *)" Edit; or --allowed-tools', repeated)
    .option('--disallowedTools <rules>', 'deny rules; or --disallowed-tools', repeated)
    .option('--tools <names>', 'the only tools besides those of MCP servers; "" for none', repeated)
    .option('--trust', "use the project's own hooks, servers, skills and settings without asking")
    .option('--add-dir <dir>', 'count another folder as part of the project; repeatable', repeated)
    .addOption(choice('--executor <kind>', 'where commands run', ['local', 'sandbox', 'container']))

    .optionsGroup('Prompt:')
    .option('--agent <id>', 'the agent that leads the conversation')
    .option('--agents <json>', 'define agents by id; JSON or a file')
    .option('--layout <id>', 'the layout of the prompt')
    .option('--strict-layouts', 'stop at an invalid layout or prop instead of warning')
    .addOption(
      new Option('--system-prompt <text>', "replace the agent's prompt and guidance").conflicts('systemPromptFile'),
    )
    .option('--system-prompt-file <file>', 'the same, from a file')
    .option('--append-system-prompt <text>', 'add text to the system prompt')
    .option('--append-system-prompt-file <file>', 'the same, from a file')

    .optionsGroup('Configuration:')
    .option('--settings <json>', 'more settings; JSON or a file')
    .option('--setting-sources <list>', 'load only these of user, project and local', settingSources)
    .option('--mcp-config <json>', 'more MCP servers; JSON or a file; repeatable', repeated)
    .option('--strict-mcp-config', 'start no other MCP servers')
    .option('--plugin-dir <dir>', 'load a plugin from a folder; repeatable', repeated)
    .option('--bare', 'load no instructions, agents, hooks, plugins or servers that no flag names')
    .option('--debug', 'write a log without secrets to $TONGS_HOME/logs')

    .optionsGroup('Scripts:')
    .option('-p, --print', 'run without the terminal interface; piped input is appended to the prompt')
    .addOption(choice('--output-format <format>', 'what -p prints', OUTPUT_FORMATS).default('text'))
    .addOption(choice('--input-format <format>', 'what -p reads', ['text', 'stream-json']))
    .option('--include-partial-messages', 'with stream-json, print each piece of a reply')
    .option('--json-schema <json>', 'the answer is JSON that fits this schema; JSON or a file')
    .option('--keep-tasks', 'background tasks outlive the run')
    .option('--no-session-persistence', 'delete the conversation at the end')
    .optionsGroup('Options:');
  for (const option of hiddenFlags()) command.addOption(option.hideHelp());
  return command;
}

/** Lets `--output-format json` stand for a listing's `--json`, and warns of each shared flag that has no effect. */
export function fitFlags(root: Command, command: Command, takes: (keyof Flags)[]): void {
  const effective: string[] = [...takes, 'trust', 'debug', 'verbose'];
  if (root.opts<Flags>().outputFormat === 'json' && command.options.some(({ long }) => long === '--json')) {
    command.setOptionValue('json', true);
    effective.push('outputFormat');
  }
  for (const option of root.options) {
    const key = option.attributeName();
    if (root.getOptionValueSource(key) === 'cli' && !effective.includes(key))
      printError(`warning: ${option.long} has no effect on ${command.name()}.`);
  }
}
