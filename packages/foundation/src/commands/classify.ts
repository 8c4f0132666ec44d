import { basename } from 'node:path';
import { expandHome } from '../paths/index.ts';
import { type Arg, literal, type PathUse, type Place, type SimpleCommand, spell, type Use } from './analysis.ts';
import { flagsAmong, hasFlag, type Options, parseOptions, valuesOf, wordsOf } from './options.ts';
import { judgeRemoval } from './removal.ts';
import type { Folders } from './state.ts';
import { GLOBAL_OPTIONS, isFamily, type Row, rowFor } from './table/index.ts';

const STREAMS = /^(?:-|\/dev\/(?:null|zero|u?random|tty|std(?:in|out|err)|fd\/\d+))$/;

/** Asked only for their version, these only print it. Yarn is missing because a project can supply its own. */
const VERSIONED =
  /^(?:node|npm|npx|pnpm|bun|deno|tsc|python[\d.]*|pip3?|uv|ruby|perl|php|java|javac|go|cargo|rustc|gcc|g\+\+|cc|clang|make|cmake|git|docker|bash|curl|gh|ruff|rustup|psql|sqlite3)$/;

/** What follows these is code, so no rule is offered for more than the exact command. */
const INTERPRETERS =
  /^(?:node|deno|bun|tsx|python[\d.]*|ruby|perl|php|lua|java|\w*sh|npx|bunx|uvx|sudo|doas|su|env|xargs|exec|eval|source|\.|watch|ssh|awk|gawk|sed|find|curl|wget|nc)$/;

/** `/bin/ls` is `ls`, but `./ls` is somebody's own program. */
export const programName = (word: string): string => word.replace(/^(?:\/usr)?\/s?bin\/(?=[^/]+$)/, '');

export function locate({ value, known }: Arg, use: Use, folders: Folders): PathUse[] {
  if (!known) return [{ use, word: value }];
  if (!value || STREAMS.test(value)) return [];
  if (value.startsWith('/')) return [{ use, word: value, path: value }];
  return folders.map((folder) => ({ use, word: value, path: folder && `${folder}/${value}` }));
}

/** Judges one program and its arguments by the table. */
export function classify(given: Arg[], start: Folders, place: Place): SimpleCommand & { opaque?: string } {
  const [name = literal(''), ...afterName] = given;
  const program = programName(name.value);
  const bare = basename(program).toLowerCase();
  const { rest, folders, paths, plain, redefined } = skipGlobalOptions(bare, afterName, start);
  const { row, length } = rowFor(bare, rest);
  const args = [{ ...name, value: bare }, ...rest];
  const ordinary = plain && program === bare;
  const command: SimpleCommand & { opaque?: string } = {
    args,
    text: spell(ordinary ? args : given),
    written: spell(given),
    risk: row?.risk ?? 'unknown',
    why: row?.why,
    signature: args.slice(0, length + 1).map(({ value }) => value),
    stem: plain && !row?.exact ? stemOf(program, rest, length) : undefined,
    paths,
    prints: row?.prints,
    cwd: folders.length === 1 ? folders[0] : undefined,
  };
  if (redefined) command.opaque = `\`${command.written}\` redefines what ${bare} runs`;
  if (isFamily(bare) && rest[0]?.known === false)
    command.opaque = `what \`${command.written}\` does is known only when it runs`;
  if (program === bare && asksVersion(bare, afterName)) return { ...command, risk: 'safe' };
  // Git takes any other word for an alias, which may stand for any of its commands.
  if (bare === 'git' && !row && rest[0]) command.args = [literal(bare), { ...rest[0], known: false }];

  const own = rest.slice(length);
  const options = parseOptions(own, [row?.valued, row?.readFlags, row?.writeFlags].join(' '));
  const { needsHost = row?.risk === 'dangerous' } = row ?? {};
  command.needsHost = typeof needsHost === 'function' ? needsHost(options, command.cwd) : needsHost;
  command.standsAlone = ordinary && !!row && (bare === 'git' || command.needsHost) && !row.runsProjectCode;
  if (row) Object.assign(command, refine(row, command, own, options));
  if (command.risk === 'safe' && !ordinary) command.risk = 'unknown';
  command.safeIfNames &&= ordinary;
  const uses = row?.uses?.(options, own) ?? usesOf(row, options, command.risk === 'safe');
  const skipsHidden = row?.hiddenFlags !== undefined && !hasFlag(options, row.hiddenFlags);
  for (const [arg, use] of uses) {
    // The shell leaves `--out=~/x` alone, but many programs do not.
    const found = locate({ ...arg, value: expandHome(arg.value, place.userHome) }, use, folders);
    paths.push(...found.map((path) => ({ ...path, skipsHidden })));
  }
  const removal = row?.removes?.(options, own);
  return removal ? { ...command, ...judgeRemoval(bare, removal, folders, place) } : command;
}

const asksVersion = (program: string, [first, ...others]: Arg[]): boolean =>
  VERSIONED.test(program) &&
  !others.length &&
  (first?.value === '--version' ||
    /^(?:(?:node|npm|pnpm) -v|(?:python3?|cargo|rustc) -V|go version|java -version)$/.test(
      `${program} ${first?.value}`,
    ));

function skipGlobalOptions(program: string, args: Arg[], start: Folders) {
  const globals = Object.hasOwn(GLOBAL_OPTIONS, program) ? GLOBAL_OPTIONS[program] : undefined;
  if (!globals) return { rest: args, folders: start, paths: [] as PathUse[], plain: true };
  // `cargo +nightly` picks a toolchain.
  const options = parseOptions(args[0]?.value.startsWith('+') ? args.slice(1) : args, globals.valued, {
    stopAtOperand: true,
  });
  const paths: PathUse[] = [];
  let folders = start;
  for (const folder of valuesOf(options, globals.folder)) {
    const found = locate(folder, 'list', folders);
    paths.push(...found);
    if (found.length) folders = found.map(({ path }) => path);
  }
  const plainFlags = flagsAmong(options, `${globals.folder ?? ''} ${globals.plain ?? ''}`);
  const others = options.flags.filter(
    (flag) => !plainFlags.includes(flag) && !globals.plainValue?.test(flag.value?.value ?? ''),
  );
  const redefined = others.some(({ value }) => value && (!value.known || globals.redefining?.test(value.value)));
  return {
    rest: options.operands,
    folders,
    paths,
    plain: others.length === 0,
    redefined: redefined && !!globals.redefining,
  };
}

/** Applies the parts of a row that depend on the arguments. */
function refine(
  row: Row,
  command: SimpleCommand,
  args: Arg[],
  options: Options,
): Partial<SimpleCommand> & { opaque?: string } {
  const { danger } = row;
  if (danger && !danger.unless?.(options, command.cwd)) {
    const trigger =
      flagsAmong(options, danger.flags)[0]?.name ?? args.find(({ value }) => danger.word?.test(value))?.value;
    if (trigger !== undefined || danger.when?.(options, command.cwd)) {
      const spelt = args.find(
        ({ value }) => value === trigger || (/^-\w+$/.test(value) && value.includes(trigger?.[1] ?? ' ')),
      );
      const signature = [...command.signature, ...(spelt ? [spelt] : args).map(({ value }) => value)];
      return { risk: danger.risk ?? 'dangerous', why: danger.why, signature };
    }
    if (options.unsure && options.operands.some(({ known }) => !known))
      return { risk: 'unknown', opaque: `what \`${command.written}\` does is known only when it runs` };
  }
  const conditional = row.unsafeFlags ?? row.writeFlags ?? row.safeWhen;
  if (!conditional || !(row.risk === 'safe' || row.safeWhen)) return {};
  const seemsSafe =
    !hasFlag(options, `${row.unsafeFlags ?? ''} ${row.writeFlags ?? ''}`) && (row.safeWhen?.(options, args) ?? true);
  if (seemsSafe && (row.anyWords || !options.unsure)) return { risk: 'safe', needsHost: false };
  return row.risk === 'safe' ? { risk: 'unknown', stem: undefined, safeIfNames: seemsSafe } : {};
}

function usesOf(row: Row | undefined, options: Options, safe: boolean): [Arg, Use][] {
  const as = (args: Arg[], use: Use): [Arg, Use][] => args.map((arg) => [arg, use]);
  const described = wordsOf([row?.valued, row?.readFlags, row?.writeFlags].join(' '));
  const otherValues = options.flags.flatMap(({ name, value }) => (value && !described.includes(name) ? value : []));
  const kind = row?.operands ?? 'mention';
  const operands = options.operands.slice(row?.script !== undefined && !hasFlag(options, row.script) ? 1 : 0);
  const recursive = row?.recursive === true || (!!row?.recursive && hasFlag(options, row.recursive));
  const uses = [...as(valuesOf(options, row?.readFlags), 'read'), ...as(valuesOf(options, row?.writeFlags), 'write')];
  if (kind === 'text') return safe ? uses : [...uses, ...as(otherValues, 'mention')];
  uses.push(...as(otherValues, 'mention'));
  if (kind === 'mention') return [...uses, ...as(operands.flatMap(pathsWithin), 'mention')];
  if (recursive) return [...uses, ...as(operands.length ? operands : [literal('.')], 'search')];
  return [...uses, ...as(operands, kind)];
}

/** A path may follow a sign, as in `@.env`, `file=.env` or `HEAD:.env`, or stand quoted in a piece of code. */
function pathsWithin(arg: Arg): Arg[] {
  if (!arg.known) return [];
  const quoted = [...arg.value.matchAll(/['"]([\w./~-]{2,200})['"]/g)].map(([, path = '']) => path);
  const tail = /^\S*[@=:<](?!\/\/)([^\s@=:<]+)$/.exec(arg.value)?.[1];
  return [...(arg.value.length < 1000 ? [arg] : []), ...[...quoted, ...(tail ? [tail] : [])].map(literal)];
}

function stemOf(program: string, args: Arg[], subcommands: number): string | undefined {
  const words = args.map(({ value, known }) => (known && /^[\w@./:+-]+$/.test(value) ? value : '-'));
  const isName = (word = '-'): boolean => !word.startsWith('-');
  const take = (count: number): string | undefined =>
    isName(words[count - 1]) ? [program, ...words.slice(0, count)].join(' ') : undefined;
  if (/^(?:-m|run|run-script|exec|dlx|x)$/.test(words[0] ?? ''))
    return INTERPRETERS.test(words[1] ?? '') ? undefined : take(2);
  if (program === 'node' && words[0] === '--test') return 'node --test';
  if (INTERPRETERS.test(basename(program)))
    return /^(?:node|python|ruby|npx|bunx?|deno|tsx|(?:ba)?sh)/.test(basename(program)) &&
      !INTERPRETERS.test(words[0] ?? '')
      ? take(1)
      : undefined;
  if (isFamily(program) || program === 'make') return take(Math.max(subcommands, 1));
  return /^[a-z][a-z:-]*$/.test(words[0] ?? '') && !rowFor(program, []).row ? take(1) : program;
}
