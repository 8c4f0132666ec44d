import type { AgentOptions } from '@tongs/agent';
import { ownModeName, PERMISSION_MODES, type PermissionMode, UsageError } from '@tongs/foundation';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { printError } from '../terminal/print.ts';

const OUTPUT_FORMATS = ['text', 'json', 'stream-json'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

export interface Flags {
  print?: boolean;
  keepTasks?: boolean;
  verbose?: boolean;
  outputFormat: OutputFormat;
  model?: string;
  fallbackModel?: string[];
  contextWindow?: number;
  permissionMode?: PermissionMode;
  allowedTools?: string[];
  disallowedTools?: string[];
  trust?: boolean;
  addDir?: string[];
  continue?: boolean;
  resume?: string | true;
  forkSession?: boolean;
  maxTurns?: number;
  maxBudgetUsd?: number;
  until?: string;
  bestOf?: string;
  bg?: boolean;
  worktree?: string | boolean;
  agent?: string;
  layout?: string;
  strictLayouts?: boolean;
  appendSystemPrompt?: string;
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

function permissionMode(value: string): PermissionMode {
  const mode = PERMISSION_MODES.find((name) => name === ownModeName(value));
  if (!mode) throw new InvalidArgumentError(`Allowed choices are ${PERMISSION_MODES.join(', ')}.`);
  return mode;
}

export function addFlags(command: Command): Command {
  return command
    .option('-p, --print', 'run without the terminal interface; piped input is appended to the prompt')
    .addOption(new Option('--output-format <format>', 'what -p prints').choices(OUTPUT_FORMATS).default('text'))
    .option('--keep-tasks', 'with -p, background tasks outlive the run')
    .addOption(new Option('-c, --continue', "go on with this project's latest conversation").conflicts('resume'))
    .option('-r, --resume [id]', 'go on with a conversation; without an id, pick one')
    .option('--fork-session', 'with -c or -r, go on in a copy')
    .option('--model <provider/id>', 'the model')
    .option('--fallback-model <provider/id>', 'a model to use if that one fails; repeatable', repeated)
    .option('--context-window <tokens>', "the model's window, in place of the catalogue's", wholeNumber)
    .option('--max-turns <n>', 'stop after this many replies', wholeNumber)
    .option('--max-budget-usd <usd>', 'stop when the conversation has cost this much', amount)
    .option('--until <command>', 'the work is done only when this check exits with 0')
    .option('--best-of <models>', 'one attempt for each model of a list with commas, judged by --until')
    .option('--bg', 'start a job that outlives the terminal, and print its id')
    .option('-w, --worktree [name]', 'work in a worktree, on the branch tongs/NAME')
    .option('--no-worktree', 'with --bg, work in this folder')
    .addOption(
      new Option('--permission-mode <mode>', 'what runs unasked').choices(PERMISSION_MODES).argParser(permissionMode),
    )
    .option('--allowedTools <rules>', 'allow rules, such as "Bash(npm test *),Edit"; repeatable', repeated)
    .option('--disallowedTools <rules>', 'deny rules; repeatable', repeated)
    .option('--trust', "use the project's own hooks, servers, skills and settings without asking")
    .option('--add-dir <dir>', 'count another folder as part of the project; repeatable', repeated)
    .addOption(new Option('--executor <kind>', 'where commands run').choices(['local', 'sandbox', 'container']))
    .option('--agent <id>', 'the agent that leads the conversation')
    .option('--layout <id>', 'the layout of the prompt')
    .option('--strict-layouts', 'stop at an invalid layout or prop instead of warning')
    .option('--append-system-prompt <text>', 'add text to the system prompt')
    .option('--mcp-config <file>', 'load MCP servers from a file; repeatable', repeated)
    .option('--plugin-dir <dir>', 'load a plugin from a folder; repeatable', repeated)
    .option('--debug', 'write a log without secrets to $TONGS_HOME/logs')
    .addOption(new Option('--verbose', 'does nothing; scripts for Claude Code pass it with stream-json').hideHelp());
}

const RULE = /^(?:mcp__\S+|(?:Bash|Read|Edit|Write|Glob|Grep|WebFetch|WebSearch|Agent|Task|Skill)(?:\(.*\))?)$/s;

/** Claude Code takes rules as separate words. Here the second would join the prompt, and a denial be lost. */
export function rejectLooseRules(args: string[]): void {
  for (const [index, flag] of args.entries()) {
    if (flag === '--') return;
    const [rules, next = ''] = args.slice(index + 1, index + 3);
    if (/^--(?:dis)?allowedTools$/.test(flag) && RULE.test(next))
      throw new UsageError(
        `${flag} takes its rules as one word: '${rules},${next}'. If "${next}" starts the prompt, put -- before it.`,
      );
  }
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

export function agentOptions(flags: Flags): AgentOptions {
  const {
    print: _,
    outputFormat: __,
    verbose: ___,
    keepTasks: ____,
    bg: _bg,
    bestOf: _bestOf,
    worktree: _worktree,
    continue: latest,
    resume,
    fallbackModel,
    addDir,
    mcpConfig,
    pluginDir,
    ...same
  } = flags;
  return {
    ...same,
    resume: latest ? 'latest' : resume === true ? 'pick' : resume,
    fallbackModels: fallbackModel,
    addDirs: addDir,
    mcpConfigs: mcpConfig,
    pluginDirs: pluginDir,
  };
}
