import { statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { type AgentScope, type PreparedCall, ToolError } from '@tongs/foundation';
import { startOf } from '../files/clip.ts';
import { type Location, locateExisting, missing, nameFrom, statFile } from '../files/location.ts';
import { remarkOnLinks } from './links.ts';
import { listing } from './listing.ts';
import { ripgrep } from './ripgrep.ts';
import { noteSize, threadsFor } from './threads.ts';
import type { GrepInput, SearchPorts } from './tools.ts';

const PAGE = 200;
const MAX_HITS = 20_000;
/** The pattern is an argument of ripgrep, and the system limits those. */
const MAX_PATTERN_LENGTH = 30_000;
const MAX_COLUMNS = 400;
const CLIPPED = / \[\.\.\. (?:omitted end of long line|\d+ more match(?:es)?)\]$/;
const TYPE_NAMES = new Map(
  Object.entries({ javascript: 'js', golang: 'go', 'c++': 'cpp', 'c#': 'csharp', shell: 'sh' }),
);

interface Hit {
  name: string;
  /** What follows the name. */
  rest: string;
}

/** Models also write `*.js,*.ts` for `*.{js,ts}`. */
const asOneGlob = (glob: string): string =>
  /^\*\.\w+([, ]+\*\.\w+)+$/.test(glob) ? `*.{${glob.match(/\w+/g)?.join()}}` : glob;

export function prepareGrep(given: GrepInput, scope: AgentScope, ports: SearchPorts): PreparedCall {
  if (given.pattern.length > MAX_PATTERN_LENGTH)
    throw new ToolError('The pattern is over the limit of 30,000 characters.');
  if (given.type && !/^(\*?\.)?[a-z\d]+$|^c(\+\+|#)$/i.test(given.type))
    throw new ToolError('Give one language or ending as the type, such as "py". For more, use glob.');
  const input = { ...given, glob: asOneGlob(given.glob ?? '') };
  const where = locateExisting(input.path || '.', scope, ports.userHome, ports.onHost);
  return {
    title: `Grep ${input.pattern}${where.name === '.' ? '' : ` in ${where.name}`}`,
    access: [{ kind: 'read', path: where.path }],
    async run({ signal }) {
      const hits = await search(input, where, scope, ports, signal);
      // ripgrep finishes files in any order, but keeps the lines of each together.
      const lines = hits
        .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))
        .map((hit) => hit.name + hit.rest);
      const text = lines.length
        ? listing(lines, input.offset ?? 0, input.head_limit || PAGE, lines.length < MAX_HITS)
        : 'No matches. Ignored, binary and secret files are not searched.';
      const links = remarkOnLinks(where, hits.length > 0, (folder) => ports.mayRead(folder, scope, where.path));
      return {
        text: text + links,
        details: { kind: 'search', matches: hits.filter(({ rest }) => rest[0] !== '-').length },
      };
    },
  };
}

async function search(
  input: GrepInput,
  where: Location,
  scope: AgentScope,
  { env, mayRead }: SearchPorts,
  signal: AbortSignal,
): Promise<Hit[]> {
  const isFolder = statSync(where.path, { throwIfNoEntry: false })?.isDirectory();
  if (!isFolder && !statFile(where)) throw missing(where);
  const matches = input.glob ? (await import('./pattern.ts')).globMatcher(input.glob) : () => true;
  // A file that the call names was judged with the call. The others are judged here, before they count for anything.
  const admit = (file: string): string | undefined => {
    if (!isFolder) return where.name;
    const path = join(where.path, file);
    const name = nameFrom(scope, resolve(scope.cwd, where.name, file));
    return (matches(file.slice(2)) || (matches(name) && input.glob?.[0] !== '!')) && mayRead(path, scope, where.path)
      ? name
      : undefined;
  };

  const hits: Hit[] = [];
  const namesOnly = input.output_mode === 'files_with_matches';
  let current: { file: string; name?: string } | undefined;
  let carried = '';
  const onRecord = (record: string): boolean => {
    const split = record.indexOf('\0');
    if (split < 0) {
      // Ripgrep's remark on a binary file, its closing figures, or the start of a name with a line feed in it.
      carried = /binary file (matches|after match) \(found /.test(record) ? '' : `${carried}${record}\n`;
      return true;
    }
    const file = carried + record.slice(0, split);
    carried = '';
    if (current?.file !== file) current = { file, name: admit(file) };
    if (current.name === undefined) return true;
    return hits.push({ name: current.name, rest: namesOnly ? '' : describe(record.slice(split + 1)) }) < MAX_HITS;
  };

  const cwd = isFolder ? where.path : dirname(where.path);
  try {
    await ripgrep([...flagsFor(input), ...threadsFor(cwd), '--', isFolder ? '.' : where.path], {
      cwd,
      env,
      signal,
      separator: '\n',
      onRecord,
    });
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    throw new ToolError(
      `The pattern is not a valid regular expression; escape characters such as ( [ {.\n${error.message}`,
    );
  }
  if (isFolder && !input.glob && !input.type && carried) noteSize(cwd, carried);
  return hits;
}

function flagsFor(input: GrepInput): string[] {
  const mode = input.output_mode ?? 'content';
  const around = input['-C'] ?? 0;
  const context = [`--before-context=${input['-B'] ?? around}`, `--after-context=${input['-A'] ?? around}`];
  const modes = {
    content: ['--column', `--max-columns=${MAX_COLUMNS}`, '--max-columns-preview', ...context],
    files_with_matches: ['--count', '--max-count=1'],
    count: ['--count'],
  };
  // A file type spares ripgrep the files that the glob would drop anyway.
  const ending = input.glob?.match(/^[^!]*?(\*\.(?:\w+|\{[\w,]+\}))$/)?.[1];
  return [
    ...modes[mode],
    // With `--count`, they would double the time.
    ...(mode === 'content' ? ['--stats'] : []),
    ...(input.type ? typeFlags(input.type) : ending ? [`--type-add=wanted:${ending}`, '--type=wanted'] : []),
    ...(input['-i'] ? ['--ignore-case'] : []),
    ...(input.multiline ? ['--multiline', '--multiline-dotall'] : []),
    '--with-filename',
    '--no-context-separator',
    '--crlf',
    '--engine=auto',
    `--regexp=${input.pattern}`,
  ];
}

/** One of ripgrep's types, or an ending that it has no type for, such as `tsx`. */
function typeFlags(given: string): string[] {
  const lower = given.toLowerCase().replace(/^\*?\./, '');
  const type = TYPE_NAMES.get(lower) ?? lower;
  return [`--type-add=${type}:*.${type}`, `--type=${type}`];
}

/** From ripgrep's `line:column:text`, `line-context` or `count`. */
function describe(record: string): string {
  const [, line, column, text] = record.replace(/\r$/, '').match(/^(\d+)(?::(\d+):|-)(.*)$/s) ?? [];
  if (text === undefined) return `:${record.trim()}`;
  const head = column ? `:${line}:` : `-${line}-`;
  if (!CLIPPED.test(text)) return head + text;
  const start = startOf(text.replace(CLIPPED, ''), MAX_COLUMNS);
  return `${head}${start}… [line clipped${column ? `; the match is near column ${column}` : ''}]`;
}
