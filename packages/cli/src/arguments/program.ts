import type { AgentOptions } from '@tongs/agent';
import { DemoChosen, InOtherWorktree, UsageError } from '@tongs/foundation';
import { loadSpelling } from '@tongs/foundation/settings';
import { Command, CommanderError } from 'commander';
import type { DebugLog } from '../debug/index.ts';
import { SUBCOMMANDS } from '../subcommands/index.ts';
import { addFlags, type Flags, fitFlags } from './flags.ts';
import { spreadLists } from './lists.ts';
import { agentOptions, checkCombination } from './options.ts';

declare const TONGS_VERSION: string;

const EXAMPLES = `
Examples:
  tongs                                   start in this folder
  tongs -c                                go on with the latest conversation
  git diff | tongs -p "review this"       one answer, for scripts
  tongs -p "fix the failing test" --permission-mode auto
  tongs -- undo the last refactoring      a prompt that starts with a subcommand's name`;

const DASH_HINT = 'For a prompt that starts with a dash, put -- before it.';

function newProgram(): Command {
  return addFlags(new Command('tongs'))
    .exitOverride()
    .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'tongs:')) })
    .showHelpAfterError('Run `tongs --help` for the usage.')
    .configureHelp({ showGlobalOptions: false });
}

const rootProgram = (): Command =>
  newProgram().description('A coding agent for the terminal.').version(TONGS_VERSION, '-v, --version');

/** The program with every subcommand loaded. */
async function wholeProgram(): Promise<Command> {
  const program = rootProgram();
  for (const { name, summary, load } of SUBCOMMANDS)
    (await load()).define(program.command(name).description(summary), wholeProgram);
  return program;
}

export async function runCommandLine(words: string[]): Promise<void> {
  const given = asksForHelp(words) ? [...words.slice(1), '--help'] : words;
  let log: DebugLog | undefined;
  try {
    const program = rootProgram().hook('preAction', async (root, command) => {
      if (!root.getOptionValue('debug')) return;
      log = (await import('../debug/index.ts')).openDebugLog(root, command);
      root.setOptionValue('debug', log.write);
    });
    const args = spreadLists(given, hasPrompt);
    const name = subcommandIn(args);
    if (name) program.showHelpAfterError(usageHint(name));
    else if (args.some((arg) => /^-[^=]*\s/.test(arg))) program.showHelpAfterError(DASH_HINT);
    const takes = SUBCOMMANDS.find((subcommand) => subcommand.name === name)?.takes;
    if (takes) program.hook('preAction', (root, command) => fitFlags(root, command, takes));
    const wantsHelp = args.includes('--help') || args.includes('-h');
    for (const { name: known, summary, load } of SUBCOMMANDS) {
      if (known === name) (await load()).define(program.command(known).description(summary), wholeProgram);
      else if (!name && wantsHelp) program.command(known).description(summary);
    }
    if (given.length === 1 && !name) await refuseSlip(given.join());
    if (!name) program.argument('[prompt...]', 'the first message').addHelpText('after', EXAMPLES).action(converse);
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    log?.fault(error);
    // Commander has printed the help, the version or the fault.
    if (!(error instanceof CommanderError)) throw error;
    process.exitCode = error.exitCode && 2;
  }
}

const isSubcommand = (word?: string): boolean => SUBCOMMANDS.some(({ name }) => name === word);

/** A subcommand's name is none. */
const hasPrompt = (head: string[]): boolean =>
  newProgram().parseOptions(head).operands.length > (subcommandIn(head) ? 1 : 0);

/** `tongs help` and `tongs help undo` are not worth a request to a model. */
const asksForHelp = ([first, ...rest]: string[]): boolean =>
  first === 'help' && (!rest.length || (rest.length === 1 && isSubcommand(rest[0])));

/** `tongs job` is a slip for `tongs jobs`, and no more worth a request. */
async function refuseSlip(word: string): Promise<void> {
  if (!/^[a-z]{3,}$/.test(word)) return;
  const { nearestName } = await loadSpelling();
  const letters = [...word.replace(/s$/, '')];
  const meant = nearestName(
    word,
    SUBCOMMANDS.flatMap(({ name }) => (letters.every((each) => name.includes(each)) ? name : [])),
  );
  if (meant) throw new UsageError(`Did you mean \`tongs ${meant}\`? To send "${word}" as a prompt, put -- before it.`);
}

const usageHint = (name: string): string =>
  `Run \`tongs ${name} --help\` for the usage. For a prompt that starts with "${name}", put -- before it.`;

/** The first word is a subcommand unless `-p` or `--` comes before it. */
function subcommandIn(args: string[]): string | undefined {
  const end = args.findIndex((arg) => ['--', '-p', '--print'].includes(arg));
  const head = end < 0 ? args : args.slice(0, end);
  if (!head.some(isSubcommand)) return undefined;
  const [first] = newProgram().parseOptions(head).operands;
  return isSubcommand(first) ? first : undefined;
}

async function converse(words: string[], flags: Flags): Promise<void> {
  const prompt = words.join(' ');
  checkCombination(flags);
  const options = agentOptions(flags);
  if (
    !flags.print &&
    !flags.bg &&
    flags.inputFormat !== 'stream-json' &&
    !(process.stdin.isTTY && process.stdout.isTTY)
  )
    throw new UsageError('The interactive mode needs a terminal. In a script or a pipe, use: tongs -p "PROMPT"');
  const here = (text: string, given: AgentOptions): Promise<void> => converseHere(text, given, flags);
  if (flags.bg || flags.bestOf || flags.worktree)
    return (await import('../jobs/flags.ts')).converseWithJobFlags(prompt, options, flags, here);
  await here(prompt, options).catch(async (error) => {
    if (!(error instanceof InOtherWorktree)) throw error;
    await (await import('../jobs/flags.ts')).followInto(error, prompt, options, flags, here);
  });
}

async function converseHere(prompt: string, options: AgentOptions, flags: Flags): Promise<void> {
  if (flags.inputFormat === 'stream-json')
    return (await import('../control/index.ts')).serveStream(prompt, options, flags);
  if (flags.print) {
    const { runHeadless } = await import('../headless/index.ts');
    const run = (keepTasks?: () => void) => runHeadless(prompt, { ...options, oneRun: true, keepTasks }, flags);
    return flags.keepTasks ? (await import('../headless/keep-tasks.ts')).keepingTasks(run) : run();
  }
  const { runTui } = await import('../tui/index.ts');
  try {
    await runTui(prompt, { ...options, firstRun: true });
  } catch (error) {
    if (!(error instanceof DemoChosen)) throw error;
    await (await import('../demo/index.ts')).runDemo(options);
  }
}
