import { basename } from 'node:path';
import {
  type AndOr,
  type ArithmeticBinary,
  type ArithmeticUnary,
  type Assignment,
  type Command,
  type For,
  forEachChild,
  parse,
  type Redirection,
  type SyntaxNode,
} from 'unbash';
import { type Analysis, type Arg, literal, type Place, type SimpleCommand, spell, unknown } from './analysis.ts';
import { classify, locate, programName } from './classify.ts';
import { evaluatesText } from './evaluation.ts';
import { wordsOf } from './options.ts';
import { ShellState, SOME_NUMBER } from './state.ts';
import { isDisk } from './table/file-changers.ts';
import { isCosmetic, steersPrograms } from './variables.ts';
import { expandValue, expandWord } from './words.ts';
import { runBy, unwrap, type Wrapped } from './wrappers.ts';

const MAX_LENGTH = 500_000;
const MAX_STEPS = 50_000;
const MAX_DEPTH = 200;
const MAX_LOOP_VALUES = 200;

const ASSIGNMENT = /^[A-Za-z_]\w*\+?=/;
/** Other shells split these into commands and redirections that Bash does not see. */
const BASH_ONLY = /\$'|\[\[|&>|(?<!\$)\(\(/;
const SETS_VARIABLES = wordsOf('read unset mapfile readarray getopts let source . declare typeset local readonly');
const REDEFINES_COMMANDS = wordsOf('alias hash enable');

/** Finds every simple command that a line could run. It looks at the file system, and runs nothing. */
export function analyse(line: string, place: Place): Analysis {
  const walker = new Walker(place);
  walker.source(line.length > MAX_LENGTH || line.includes('\0') ? unknown(line) : literal(line));
  return walker.analysis;
}

/** What stands around a command. */
interface Setting {
  assignments: string[];
  /** A here-document or here-string. */
  input?: Arg;
}

class Walker {
  readonly analysis: Analysis = { commands: [] };
  readonly #place: Place;
  readonly #state: ShellState;
  #steps = 0;
  #depth = 0;

  constructor(place: Place) {
    this.#place = place;
    this.#state = new ShellState(place.cwd, place.userHome);
  }

  source({ value, known }: Arg): void {
    if (known) this.#visit(parse(value));
    else this.#giveUp('it runs shell code that cannot be read beforehand');
  }

  #giveUp(why: string): void {
    this.analysis.opaque ??= why;
  }

  #bounded(work: () => void): void {
    this.#depth++;
    if (this.#steps++ < MAX_STEPS && this.#depth < MAX_DEPTH) work();
    else this.#giveUp('it is too long or too deeply nested');
    this.#depth--;
  }

  readonly #visit = (node: SyntaxNode): void => this.#bounded(() => this.#enter(node));

  #enter(node: SyntaxNode): void {
    const children = (): void => forEachChild(node, this.#visit);
    const branches = (): void => forEachChild(node, (child) => this.#state.maybe(() => this.#visit(child)));
    if (evaluatesText(node, this.#state)) this.#pseudo('(( arithmetic on text ))', { args: [unknown('')] });
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) this.#giveUp(`it cannot be parsed (${node.errors[0]?.message})`);
        children();
        break;
      case 'Command':
        this.#command(node);
        break;
      case 'AndOr':
        this.#andOr(node);
        break;
      case 'For':
        this.#for(node);
        break;
      case 'While':
      case 'Select':
        if (node.type === 'Select') this.#assign(node.name.value, undefined);
        this.#state.repeatedly(children);
        break;
      case 'ArithmeticFor':
        if (node.initialize) this.#visit(node.initialize);
        this.#state.repeatedly(children);
        break;
      case 'ArithmeticBinary':
      case 'ArithmeticUnary':
        this.#arithmetic(node);
        break;
      case 'ExtendedGlob':
        this.#giveUp('shells differ on what its pattern does');
        children();
        break;
      case 'Subshell':
        this.#state.apart(children);
        break;
      case 'Statement':
        if (node.background) this.#state.apart(children);
        else children();
        break;
      case 'ArithmeticTernary':
      case 'Pipeline':
      case 'If':
      case 'Case':
      case 'Coproc':
      case 'CommandExpansion':
      case 'ProcessSubstitution':
      case 'ArithmeticCommandExpansion':
        if ('script' in node && !node.script) this.#giveUp('a substitution cannot be parsed');
        branches();
        break;
      case 'Function':
        this.#function(node.name.value, children);
        break;
      case 'Redirected':
        for (const redirect of node.redirects) this.#visit(redirect);
        this.#visit(node.command);
        break;
      case 'Redirect':
      case 'HereDoc':
      case 'HereString':
        children();
        this.#redirect(node);
        break;
      case 'ParameterExpansion':
        if (node.operation?.operator.endsWith('=')) this.#assign(node.parameter, undefined);
        children();
        break;
      default:
        children();
    }
  }

  #andOr({ commands: [first, ...rest], operators }: AndOr): void {
    if (first) this.#visit(first);
    const runs = operators.includes('||') ? rest.map((command) => [command]) : [rest];
    for (const run of runs) this.#state.maybe(() => run.forEach(this.#visit));
  }

  #for({ name, wordlist, body }: For): void {
    wordlist?.forEach(this.#visit);
    const values = wordlist?.flatMap((word) => expandWord(word, this.#state, this.#place.root));
    const enumerable = values?.length && values.length <= MAX_LOOP_VALUES && values.every(({ known }) => known);
    const pass = (value?: string) => (): void => {
      this.#assign(name.value, value);
      this.#visit(body);
    };
    if (enumerable) for (const { value } of values) this.#state.maybe(pass(value));
    else this.#state.repeatedly(pass());
  }

  #arithmetic(node: ArithmeticBinary | ArithmeticUnary): void {
    const target = node.type === 'ArithmeticBinary' ? node.left : node.operand;
    const name =
      /^(?:(?:[-+*/%&|^]|<<|>>)?=|\+\+|--)$/.test(node.operator) && target.type === 'ArithmeticWord'
        ? target.value
        : undefined;
    const isFresh = name !== undefined && node.operator === '=' && /^\w+$/.test(name);
    // An operand may be skipped, as after `0 &&`.
    forEachChild(node, (child) =>
      this.#state.maybe(() => (isFresh && child === target ? undefined : this.#visit(child))),
    );
    if (name === undefined) return;
    this.#assign(name, undefined);
    this.#state.set(name, SOME_NUMBER);
  }

  #function(name: string, body: () => void): void {
    const { commands } = this.analysis;
    const start = commands.length;
    this.#state.forgetVariables();
    this.#state.maybe(body);
    const ownCalls = commands.slice(start).filter(({ args }) => args.length === 1 && args[0]?.value === name);
    this.#pseudo(`${name}()`, ownCalls.length > 1 ? { risk: 'forbidden', why: 'is a fork bomb' } : {});
  }

  /** Records what the shell does by itself. */
  #pseudo(text: string, fields: Partial<SimpleCommand> = {}): void {
    this.analysis.commands.push({
      args: [],
      text,
      written: text,
      risk: 'unknown',
      signature: [],
      paths: [],
      ...fields,
    });
  }

  #assign(name: string, value: string | undefined): void {
    if (name === 'IFS' || name === 'CDPATH') this.#giveUp(`it sets ${name}, which changes what its words mean`);
    // Lower-case names are the script's own, whatever they are called.
    if (/[A-Z]|_proxy|^npm_/.test(name) && steersPrograms(`${name}=${value ?? '$'}`))
      this.#pseudo(`${name}=${value ?? '…'}`);
    this.#state.set(name, value);
  }

  #valueOf({ value, append, index }: Assignment): string | undefined {
    return value.type === 'Word' && !append && !index ? expandValue(value, this.#state, this.#place.root) : undefined;
  }

  #redirect(node: Redirection): void {
    if (node.descriptor?.type === 'FileDescriptorVariable') this.#assign(node.descriptor.name, undefined);
    if (node.type !== 'Redirect') {
      this.#pseudo(node.operator, { risk: 'safe', prints: 'anything' });
      return;
    }
    for (const target of node.target ? expandWord(node.target, this.#state, this.#place.root) : []) {
      if (node.operator.endsWith('&') && /^(?:\d+-?|-)$/.test(target.value)) continue;
      const text = `${node.operator} ${target.value}`;
      const use = node.operator === '<' || node.operator === '<&' ? 'read' : 'redirect';
      const paths = locate(target, use, this.#state.folders);
      if (node.operator === '<>') paths.push(...locate(target, 'read', this.#state.folders));
      if (use === 'redirect' && isDisk(target.value))
        this.#pseudo(text, { risk: 'forbidden', why: 'overwrites a disk' });
      else this.#pseudo(text, { risk: /^\/dev\/(?:tcp|udp)\//.test(target.value) ? 'unknown' : 'safe', paths });
    }
  }

  #command(node: Command): void {
    forEachChild(node, this.#visit);
    const prefix = node.prefix.filter((item) => item.type === 'Assignment');
    if (!node.name) {
      for (const assignment of prefix) {
        this.#assign(assignment.name, this.#valueOf(assignment));
        if (/^\w+=\$\(\([^()]*\)\)$/.test(assignment.text)) this.#state.set(assignment.name, SOME_NUMBER);
      }
      return;
    }
    const spelt = (assignment: Assignment): Arg => {
      const value = this.#valueOf(assignment);
      return value === undefined ? unknown(assignment.text) : literal(`${assignment.name}=${value}`);
    };
    const args = [node.name, ...node.args].flatMap((word) =>
      word.type === 'Word' ? expandWord(word, this.#state, this.#place.root) : spelt(word),
    );
    const stdin = node.redirects.findLast(({ operator }) => operator.startsWith('<'));
    const input =
      stdin?.type === 'HereDoc'
        ? { value: stdin.body.text, known: stdin.delimiter?.quoted || !/[$`\\]/.test(stdin.body.text) }
        : stdin?.type === 'HereString' && stdin.target
          ? expandWord(stdin.target, this.#state, this.#place.root)[0]
          : undefined;
    this.#run(args, { assignments: prefix.map((assignment) => spelt(assignment).value), input });
  }

  #run([name, ...args]: Arg[], setting: Setting): void {
    if (!name) return;
    if (!name.known || name.glob) this.#giveUp(`the program \`${name.value}\` is known only when it runs`);
    const program = programName(name.value);
    const wrapped = unwrap(basename(program), args);
    const own = [name, ...(wrapped?.own ?? args)];
    const command = this.#classify(own, setting);
    if (wrapped?.transparent && !program.includes('/'))
      Object.assign(command, { risk: 'safe', wrapper: true, paths: [] });
    this.analysis.commands.push(command);
    if (wrapped) this.#bounded(() => this.#runWrapped(program, wrapped, setting));
    else this.#followBuiltin(program, args);

    const inner = runBy([literal(basename(program)), ...args]);
    if (!inner?.length) return;
    const start = this.analysis.commands.length;
    this.#bounded(() => this.#run(inner, { assignments: [] }));
    for (const started of this.analysis.commands.slice(start))
      started.wrapper ||= started.risk !== 'dangerous' && started.risk !== 'forbidden' && started.args.length > 0;
  }

  #classify(args: Arg[], { assignments }: Setting): SimpleCommand {
    const { opaque, ...command } = classify(args, this.#state.folders, this.#place);
    if (opaque) this.#giveUp(opaque);
    const telling = assignments.filter(
      (text) => !isCosmetic(text) && !(text.startsWith('IFS=') && args[0]?.value === 'read'),
    );
    if (!telling.length) return command;
    if (telling.some((text) => /^(?:GIT_CONFIG|BASH_ENV|ENV=)/.test(text)))
      this.#giveUp('a variable redefines what it runs');
    const prefixed = (text: string): string => [...telling, text].join(' ');
    const risk = command.risk === 'safe' && telling.some(steersPrograms) ? 'unknown' : command.risk;
    const paths = telling.flatMap((text) =>
      locate(literal(text.replace(ASSIGNMENT, '')), 'mention', this.#state.folders),
    );
    return {
      ...command,
      risk,
      text: prefixed(command.text),
      written: prefixed(command.written),
      stem: command.stem && prefixed(command.stem),
      paths: [...command.paths, ...(risk === 'safe' ? [] : paths)],
    };
  }

  #runWrapped(program: string, { commands = [], source, folder }: Wrapped, setting: Setting): void {
    const start = (): void => {
      if (folder?.known)
        this.#pseudo(`cd ${folder.value}`, { risk: 'safe', paths: locate(folder, 'list', this.#state.folders) });
      if (folder) this.#state.changeFolder(folder);
      for (const command of commands) {
        const count = command.findIndex(({ value }) => !ASSIGNMENT.test(value));
        const assignments = command.slice(0, Math.max(count, 0)).map(({ value }) => value);
        if (count >= 0)
          this.#run(command.slice(count), { ...setting, assignments: [...setting.assignments, ...assignments] });
      }
      if (!source) return;
      // A new shell has only the exported variables, and which those are is not tracked.
      if (program !== 'eval') this.#state.forgetVariables('HOME');
      for (const text of setting.assignments) {
        this.#assign(text.replace(/\+?=.*/s, ''), /[$`]/.test(text) ? undefined : text.replace(ASSIGNMENT, ''));
      }
      const code = source === 'stdin' ? (setting.input ?? unknown('')) : source;
      if (program !== 'bash' && program !== 'eval' && BASH_ONLY.test(code.value))
        this.#giveUp(`${program} may read it differently from Bash`);
      this.source(code);
    };
    if (['eval', 'command', 'builtin', 'time', 'trap'].includes(program)) this.#state.maybe(start);
    else this.#state.apart(start);
  }

  /** Keeps up with the commands that change the shell itself. */
  #followBuiltin(program: string, args: Arg[]): void {
    const operands = args.filter(({ value }) => !/^-./.test(value));
    if (program === 'cd' || program === 'pushd') this.#state.changeFolder(operands[0] ?? literal(this.#place.userHome));
    else if (program === 'popd') this.#state.changeFolder(unknown(''));
    else if (program === 'export' || program === 'read') {
      for (const { value, known } of operands) {
        const [name = '', assigned] = value.split(/=(.*)/s);
        if (!/^\w+$/.test(name))
          this.#giveUp(`\`${spell([literal(program), ...args])}\` sets a variable that cannot be told`);
        if (program === 'read' || assigned !== undefined) this.#assign(name, known ? assigned : undefined);
      }
    } else if (SETS_VARIABLES.includes(program) || (program === 'printf' && args[0]?.value.startsWith('-v')))
      this.#state.forgetVariables();
    else if (REDEFINES_COMMANDS.includes(program) && operands.length)
      this.#giveUp(`\`${program}\` redefines a command`);
  }
}
