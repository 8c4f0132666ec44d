import { type Arg, literal, unknown } from './analysis.ts';
import { flagsAmong, hasFlag, parseOptions, valuesOf, wordsOf } from './options.ts';

/** What a program was asked to start. */
export interface Wrapped {
  /** Commands, which may begin with assignments. */
  commands?: Arg[][];
  /** Shell source. `stdin` means that it comes from standard input. */
  source?: Arg | 'stdin';
  /** It runs them in another folder. */
  folder?: Arg;
  /** The wrapper adds no effect of its own, so it needs no rule of its own. */
  transparent: boolean;
  /** What is left of the wrapper's own arguments, if the table is to judge them. */
  own?: Arg[];
}

interface Prefix {
  valued?: string;
  /** How many operands stand before the command. */
  skip?: number;
  /** The flags under which it stays transparent. Without any, it never is. */
  plain?: string;
}

const PREFIXES: Record<string, Prefix> = {
  timeout: {
    valued: '-s -k --signal --kill-after',
    skip: 1,
    plain: '-s -k -v --signal --kill-after --foreground --preserve-status',
  },
  time: { valued: '-f -o --format --output', plain: '-p -v -l -f --format --verbose' },
  nice: { valued: '-n --adjustment', plain: '-n --adjustment' },
  stdbuf: { valued: '-i -o -e --input --output --error', plain: '-i -o -e --input --output --error' },
  nohup: { plain: '' },
  builtin: { plain: '' },
  command: { plain: '-p' },
  exec: { valued: '-a', plain: '' },
  env: {
    valued: '-u -C -S -a --unset --chdir --split-string --argv0',
    plain: '-i -0 -u -C --unset --chdir --ignore-environment',
  },
  xargs: {
    valued: '-I -J -n -P -L -s -d -E -a --max-args --max-procs --max-chars --delimiter --arg-file',
    plain: '-0 -r -t -I -n -P -L -s -d --null --no-run-if-empty --max-args --max-procs --delimiter',
  },
  sudo: { valued: '-u -g -h -p -C -D -R -T -U --user --group --host --prompt --chdir' },
  doas: { valued: '-u -C' },
  setsid: {},
  busybox: {},
  unbuffer: {},
  caffeinate: { valued: '-t -w' },
  ionice: { valued: '-c -n' },
  taskset: { skip: 1 },
  chrt: { skip: 1 },
  chroot: { skip: 1 },
  flock: { valued: '-w -E --timeout', skip: 1 },
  strace: { valued: '-e -o -p -s -u -E' },
};

/** Package runners. A rule for the runner covers what it runs, unless that is denied or dangerous. */
const RUNNERS =
  /^(?:npx|bunx|uvx|(?:npm|pnpm|yarn|bundle) (?:exec|dlx)|(?:uv|poetry|pipenv|pdm) run|python[\d.]* -m)(?= )/;

const SHELLS = wordsOf('sh bash dash ash zsh ksh');
const FIND_ACTIONS = wordsOf('-exec -execdir -ok -okdir');
const FED = unknown('{}');

const joined = (args: Arg[]): Arg => ({
  value: args.map((arg) => arg.value).join(' '),
  known: args.every((arg) => arg.known),
});

export function unwrap(program: string, args: Arg[]): Wrapped | undefined {
  if (SHELLS.includes(program)) return unwrapShell(args);
  if (Object.hasOwn(PREFIXES, program)) return unwrapPrefix(program, PREFIXES[program] as Prefix, args);
  switch (program) {
    case 'eval':
      return { source: joined(args), transparent: true };
    case 'trap':
      return { source: parseOptions(args).operands[0], transparent: false };
    case 'watch':
      return {
        source: joined(parseOptions(args, '-n --interval', { stopAtOperand: true }).operands),
        transparent: false,
      };
    case 'su':
    case 'script':
      return { source: valuesOf(parseOptions(args, '-c --command'), '-c --command')[0], transparent: false };
    case 'source':
    case '.':
      return args[0] && isStream(args[0]) ? { source: unknown(args[0].value), transparent: false } : undefined;
    case 'find':
      return unwrapFind(args);
    default:
      return undefined;
  }
}

/** The command that a package runner starts. */
export function runBy(command: Arg[]): Arg[] | undefined {
  const runner = RUNNERS.exec(joined(command.slice(0, 3)).value)?.[0];
  if (!runner) return undefined;
  const rest = command.slice(wordsOf(runner).length);
  return parseOptions(rest, '-p --package --with --from --python', { stopAtOperand: true }).operands;
}

const isStream = ({ value, known }: Arg): boolean => !known || /^\/(?:dev|proc)\//.test(value);

function unwrapShell(args: Arg[]): Wrapped | undefined {
  const asFlags = args.map((arg) => (/^\+[a-zA-Z]+$/.test(arg.value) ? literal(`-${arg.value.slice(1)}`) : arg));
  const options = parseOptions(asFlags, '-o -O --rcfile --init-file', { stopAtOperand: true });
  const [first] = options.operands;
  const transparent = flagsAmong(options, '-c -e -u -x -l -o --norc --noprofile').length === options.flags.length;
  if (hasFlag(options, '-c')) return { source: first, transparent };
  if (hasFlag(options, '--version --help')) return undefined;
  if (!first || first.value === '-' || hasFlag(options, '-s')) return { source: 'stdin', transparent: false };
  return isStream(first) ? { source: unknown(first.value), transparent: false } : undefined;
}

function unwrapPrefix(program: string, { valued, skip = 0, plain }: Prefix, args: Arg[]): Wrapped | undefined {
  const options = parseOptions(args, valued, { stopAtOperand: true });
  if (program === 'command' && hasFlag(options, '-v -V')) return undefined;
  const split = program === 'env' ? valuesOf(options, '-S --split-string') : [];
  if (split.length) return { source: joined([...split, ...options.operands]), transparent: false };

  let command = options.operands.slice(program === 'env' && options.operands[0]?.value === '-' ? 1 : skip);
  if (program === 'flock' && command[0]?.value === '-c') return { source: command[1], transparent: false };
  if (!command.length) return undefined;
  if (options.unsure) return { source: unknown(joined(args).value), transparent: false };
  if (program === 'xargs') {
    const marker =
      valuesOf(options, '-I -J --replace')[0]?.value ?? (hasFlag(options, '-i --replace') ? '{}' : undefined);
    command = marker === undefined ? [...command, FED] : command.map((arg) => fed(arg, marker));
  }
  return {
    commands: [command],
    folder: valuesOf(options, program === 'env' ? '-C --chdir' : '-D --chdir')[0],
    transparent: plain !== undefined && flagsAmong(options, plain).length === options.flags.length,
  };
}

const fed = (arg: Arg, marker: string): Arg => (arg.value.includes(marker) ? unknown(arg.value) : arg);

function unwrapFind(args: Arg[]): Wrapped | undefined {
  const own: Arg[] = [];
  const commands: Arg[][] = [];
  let current = own;
  for (const arg of args) {
    if (current === own && FIND_ACTIONS.includes(arg.value)) {
      current = [];
      commands.push(current);
    } else if (current !== own && (arg.value === ';' || (arg.value === '+' && current.at(-1)?.value === '{}')))
      current = own;
    else current.push(current === own ? arg : fed(arg, '{}'));
  }
  const folder = args.some(({ value }) => /^-(?:exec|ok)dir$/.test(value)) ? FED : undefined;
  return commands.length ? { commands, own, folder, transparent: false } : undefined;
}
