import { basename } from 'node:path';
import { type Arg, literal, type SimpleCommand, spell, unknown } from './analysis.ts';
import { classify, locate, programName } from './classify.ts';
import { wordsOf } from './options.ts';
import type { Trace } from './trace.ts';
import { isCosmetic, steersPrograms } from './variables.ts';
import { runBy, unwrap, type Wrapped } from './wrappers.ts';

const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
/** Other shells split these into commands and redirections that Bash does not see. */
const BASH_ONLY = /\$'|\[\[|&>|(?<!\$)\(\(/;
const SETS_VARIABLES = wordsOf('read unset mapfile readarray getopts let source . declare typeset local readonly');
const REDEFINES_COMMANDS = wordsOf('alias hash enable');

/** As in `$VENV/bin/python`, only the folder is unknown. */
const NAMES_PROGRAM = /\/[\w.+-]+$/;

/** What stands around a command. */
interface Setting {
  assignments: string[];
  /** A here-document or here-string. */
  input?: Arg;
}

/** Follows a command with expanded words: into what it starts, and through what it does to the shell. */
export class Invoker {
  readonly #trace: Trace;
  readonly #source: (code: Arg) => void;

  constructor(trace: Trace, source: (code: Arg) => void) {
    this.#trace = trace;
    this.#source = source;
  }

  run([name, ...args]: Arg[], setting: Setting): void {
    if (!name) return;
    if ((!name.known && !NAMES_PROGRAM.test(name.value)) || name.glob)
      this.#trace.giveUp(`the program \`${name.value}\` is known only when it runs`);
    const program = programName(name.value);
    const wrapped = unwrap(basename(program), args);
    const own = [name, ...(wrapped?.own ?? args)];
    const command = this.#classify(own, setting);
    if (wrapped?.transparent && !program.includes('/'))
      Object.assign(command, { risk: 'safe', wrapper: true, paths: [] });
    this.#trace.analysis.commands.push(command);
    if (wrapped) this.#trace.bounded(() => this.#runWrapped(program, wrapped, setting));
    else this.#followBuiltin(program, args);

    const inner = runBy([literal(basename(program)), ...args]);
    if (!inner?.length) return;
    const start = this.#trace.analysis.commands.length;
    this.#trace.bounded(() => this.run(inner, { assignments: [] }));
    for (const started of this.#trace.analysis.commands.slice(start))
      started.wrapper ||= started.risk !== 'dangerous' && started.risk !== 'forbidden' && started.args.length > 0;
  }

  #classify(args: Arg[], { assignments }: Setting): SimpleCommand {
    const { opaque, ...command } = classify(args, this.#trace.state.folders, this.#trace.place);
    if (opaque) this.#trace.giveUp(opaque);
    const telling = assignments.filter(
      (text) => !isCosmetic(text) && !(text.startsWith('IFS=') && args[0]?.value === 'read'),
    );
    if (!telling.length) return command;
    if (telling.some((text) => /^(?:GIT_CONFIG|BASH_ENV|ENV=)/.test(text)))
      this.#trace.giveUp('a variable redefines what it runs');
    const prefixed = (text: string): string => [...telling, text].join(' ');
    const risk = command.risk === 'safe' && telling.some(steersPrograms) ? 'unknown' : command.risk;
    const paths = telling.flatMap((text) =>
      locate(literal(text.replace(ASSIGNMENT, '')), 'mention', this.#trace.state.folders),
    );
    return {
      ...command,
      risk,
      safeIfNames: false,
      text: prefixed(command.text),
      written: prefixed(command.written),
      stem: command.stem && prefixed(command.stem),
      paths: [...command.paths, ...(risk === 'safe' ? [] : paths)],
    };
  }

  #runWrapped(program: string, { commands = [], source, folder }: Wrapped, setting: Setting): void {
    const start = (): void => {
      if (folder?.known)
        this.#trace.pseudo(`cd ${folder.value}`, {
          risk: 'safe',
          paths: locate(folder, 'list', this.#trace.state.folders),
        });
      if (folder) this.#trace.state.changeFolder(folder);
      for (const command of commands) {
        const count = command.findIndex(({ value }) => !ASSIGNMENT.test(value));
        const assignments = command.slice(0, Math.max(count, 0)).map(({ value }) => value);
        if (count >= 0)
          this.run(command.slice(count), { ...setting, assignments: [...setting.assignments, ...assignments] });
      }
      if (!source) return;
      // A new shell has only the exported variables, and which those are is not tracked.
      if (program !== 'eval') this.#trace.state.forgetVariables('HOME');
      for (const text of setting.assignments) {
        this.#trace.assign(text.replace(/\+?=.*/s, ''), /[$`]/.test(text) ? undefined : text.replace(ASSIGNMENT, ''));
      }
      const code = source === 'stdin' ? (setting.input ?? unknown('')) : source;
      if (program !== 'bash' && program !== 'eval' && BASH_ONLY.test(code.value))
        this.#trace.giveUp(`${program} may read it differently from Bash`);
      this.#source(code);
    };
    if (['eval', 'command', 'builtin', 'time', 'trap'].includes(program)) this.#trace.state.maybe(start);
    else this.#trace.state.apart(start);
  }

  /** Keeps up with the commands that change the shell itself. */
  #followBuiltin(program: string, args: Arg[]): void {
    const operands = args.filter(({ value }) => !/^-./.test(value));
    if (program === 'cd' || program === 'pushd')
      this.#trace.state.changeFolder(
        args.length > 1 || args.length > operands.length
          ? unknown('')
          : (args[0] ?? literal(this.#trace.place.userHome)),
      );
    else if (program === 'popd') this.#trace.state.changeFolder(unknown(''));
    else if (program === 'export' || program === 'read') {
      for (const { value, known } of operands) {
        const [name = '', assigned] = value.split(/=(.*)/s);
        if (!/^\w+$/.test(name))
          this.#trace.giveUp(`\`${spell([literal(program), ...args])}\` sets a variable that cannot be told`);
        if (program === 'read' || assigned !== undefined) this.#trace.assign(name, known ? assigned : undefined);
      }
    } else if (SETS_VARIABLES.includes(program) || (program === 'printf' && args[0]?.value.startsWith('-v')))
      this.#trace.state.forgetVariables();
    else if (REDEFINES_COMMANDS.includes(program) && operands.length)
      this.#trace.giveUp(`\`${program}\` redefines a command`);
  }
}
