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
import { type Analysis, type Arg, literal, type Place, unknown } from './analysis.ts';
import { locate } from './classify.ts';
import { evaluatesText } from './evaluation.ts';
import { Invoker } from './invocation.ts';
import { type ShellState, SOME_NUMBER } from './state.ts';
import { isDisk } from './table/file-changers.ts';
import { Trace } from './trace.ts';
import { expandValue, expandWord } from './words.ts';

const MAX_LENGTH = 500_000;
const MAX_LOOP_VALUES = 200;

/** Finds every simple command that a line could run. It looks at the file system, and runs nothing. */
export function analyse(line: string, place: Place): Analysis {
  const trace = new Trace(place);
  new Walker(trace).source(line.length > MAX_LENGTH || line.includes('\0') ? unknown(line) : literal(line));
  return trace.analysis;
}

/** Follows the syntax: what runs after what, what may not run, and what the words expand to. */
class Walker {
  readonly #trace: Trace;
  readonly #state: ShellState;
  readonly #invoker: Invoker;

  constructor(trace: Trace) {
    this.#trace = trace;
    this.#state = trace.state;
    this.#invoker = new Invoker(trace, (code) => this.source(code));
  }

  source({ value, known }: Arg): void {
    if (known) this.#visit(parse(value));
    else this.#trace.giveUp('it runs shell code that cannot be read beforehand');
  }

  readonly #visit = (node: SyntaxNode): void => this.#trace.bounded(() => this.#enter(node));

  #enter(node: SyntaxNode): void {
    const children = (): void => forEachChild(node, this.#visit);
    const branches = (): void => forEachChild(node, (child) => this.#state.maybe(() => this.#visit(child)));
    if (evaluatesText(node, this.#state)) this.#trace.pseudo('(( arithmetic on text ))', { args: [unknown('')] });
    switch (node.type) {
      case 'Script':
        if (node.errors?.length) this.#trace.giveUp(`it cannot be parsed (${node.errors[0]?.message})`);
        children();
        break;
      case 'Command':
        this.#unlessRedirectFails(node.redirects, () => this.#command(node));
        break;
      case 'AndOr':
        this.#andOr(node);
        break;
      case 'For':
        this.#for(node);
        break;
      case 'While':
      case 'Select':
        if (node.type === 'Select') this.#trace.assign(node.name.value, undefined);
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
        this.#trace.giveUp('shells differ on what its pattern does');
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
        if ('script' in node && !node.script) this.#trace.giveUp('a substitution cannot be parsed');
        branches();
        break;
      case 'Function':
        this.#function(node.name.value, children);
        break;
      case 'Redirected':
        for (const redirect of node.redirects) this.#visit(redirect);
        this.#unlessRedirectFails(node.redirects, () => this.#visit(node.command));
        break;
      case 'Redirect':
      case 'HereDoc':
      case 'HereString':
        children();
        this.#redirect(node);
        break;
      case 'ParameterExpansion':
        if (node.operation?.operator.endsWith('=')) this.#trace.assign(node.parameter, undefined);
        children();
        break;
      default:
        children();
    }
  }

  #unlessRedirectFails(redirects: readonly Redirection[], work: () => void): void {
    if (
      redirects.every(
        (redirect) =>
          redirect.type === 'Redirect' &&
          /^(?:\/dev\/null|[12])$/.test(redirect.target?.text ?? '') &&
          redirect.operator.startsWith('>'),
      )
    )
      work();
    else this.#state.maybe(work);
  }

  #andOr({ commands: [first, ...rest], operators }: AndOr): void {
    if (first) this.#visit(first);
    const runs = operators.includes('||') ? rest.map((command) => [command]) : [rest];
    for (const run of runs) this.#state.maybe(() => run.forEach(this.#visit));
  }

  #for({ name, wordlist, body }: For): void {
    wordlist?.forEach(this.#visit);
    const values = wordlist?.flatMap((word) => expandWord(word, this.#state, this.#trace.place.root));
    const enumerable = values?.length && values.length <= MAX_LOOP_VALUES && values.every(({ known }) => known);
    const pass = (value?: string) => (): void => {
      this.#trace.assign(name.value, value);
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
    this.#trace.assign(name, undefined);
    this.#state.set(name, SOME_NUMBER);
  }

  #function(name: string, body: () => void): void {
    const { commands } = this.#trace.analysis;
    const start = commands.length;
    this.#state.forgetVariables();
    this.#state.maybe(body);
    const ownCalls = commands.slice(start).filter(({ args }) => args.length === 1 && args[0]?.value === name);
    this.#trace.pseudo(`${name}()`, ownCalls.length > 1 ? { risk: 'forbidden', why: 'is a fork bomb' } : {});
  }

  #valueOf({ value, append, index }: Assignment): string | undefined {
    return value.type === 'Word' && !append && !index
      ? expandValue(value, this.#state, this.#trace.place.root)
      : undefined;
  }

  #redirect(node: Redirection): void {
    if (node.descriptor?.type === 'FileDescriptorVariable') this.#trace.assign(node.descriptor.name, undefined);
    if (node.type !== 'Redirect') {
      this.#trace.pseudo(node.operator, { risk: 'safe', prints: 'anything' });
      return;
    }
    for (const target of node.target ? expandWord(node.target, this.#state, this.#trace.place.root) : []) {
      if (node.operator.endsWith('&') && /^(?:\d+-?|-)$/.test(target.value)) continue;
      const text = `${node.operator} ${target.value}`;
      const use = node.operator === '<' || node.operator === '<&' ? 'read' : 'redirect';
      const paths = locate(target, use, this.#state.folders);
      if (node.operator === '<>') paths.push(...locate(target, 'read', this.#state.folders));
      if (use === 'redirect' && isDisk(target.value))
        this.#trace.pseudo(text, { risk: 'forbidden', why: 'overwrites a disk' });
      else this.#trace.pseudo(text, { risk: /^\/dev\/(?:tcp|udp)\//.test(target.value) ? 'unknown' : 'safe', paths });
    }
  }

  #command(node: Command): void {
    forEachChild(node, this.#visit);
    const prefix = node.prefix.filter((item) => item.type === 'Assignment');
    if (!node.name) {
      for (const assignment of prefix) {
        this.#trace.assign(assignment.name, this.#valueOf(assignment));
        if (/^\w+=\$\(\([^()]*\)\)$/.test(assignment.text)) this.#state.set(assignment.name, SOME_NUMBER);
      }
      return;
    }
    const spelt = (assignment: Assignment): Arg => {
      // One assignment may see another's value.
      const value = prefix.length > 1 && assignment.text.includes('$') ? undefined : this.#valueOf(assignment);
      return value === undefined ? unknown(assignment.text) : literal(`${assignment.name}=${value}`);
    };
    const args = [node.name, ...node.args].flatMap((word) =>
      word.type === 'Word' ? expandWord(word, this.#state, this.#trace.place.root) : spelt(word),
    );
    const [stdin] = node.redirects.filter(({ descriptor }) => !descriptor && node.redirects.length === 1);
    const input =
      stdin?.type === 'HereDoc'
        ? { value: stdin.body.text, known: stdin.delimiter?.quoted || !/[$`\\]/.test(stdin.body.text) }
        : stdin?.type === 'HereString' && stdin.target
          ? expandWord(stdin.target, this.#state, this.#trace.place.root)[0]
          : undefined;
    this.#invoker.run(args, { assignments: prefix.map((assignment) => spelt(assignment).value), input });
  }
}
