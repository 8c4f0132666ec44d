import { type Arg, literal, type Use } from '../analysis.ts';
import type { Row } from './row.ts';

const FIND_WRITES = /^-(?:fprint[0f]?|fls)$/;

function findRoots(args: Arg[]): Arg[] {
  const given = args.filter(({ value }) => !/^-[HLP]$/.test(value));
  const end = given.findIndex(({ value }) => /^[-(!]/.test(value));
  const roots = end < 0 ? given : given.slice(0, end);
  return roots.length ? roots : [literal('.')];
}

const deletes = (args: Arg[]): boolean => args.some(({ value }) => value === '-delete');

/** Programs that look through files and folders. */
export const SEARCHERS: Row[] = [
  {
    names: 'grep,egrep,fgrep',
    risk: 'safe',
    operands: 'read',
    script: '-e -f --regexp --file',
    recursive: '-r -R -d --recursive --dereference-recursive --directories',
    valued:
      '-e -A -B -C -m -d --regexp --include --exclude --exclude-dir --context --after-context --before-context --max-count',
    readFlags: '-f --file',
    prints: 'names',
    examples: { safe: ['grep -rn "rm -rf /" src', 'grep -A3 -e x a'] },
  },
  {
    names: 'rg',
    risk: 'safe',
    operands: 'read',
    script: '-e -f --regexp --file --files',
    recursive: true,
    hiddenFlags: '-. -u -g -t --hidden --unrestricted --glob --iglob --type',
    valued:
      '-e -g -t -T -A -B -C -m -M -r --regexp --glob --iglob --type --replace --context --after-context --before-context --max-count --max-depth --color --sort',
    readFlags: '-f --file --ignore-file',
    unsafeFlags: '-z --pre --hostname-bin --search-zip',
    prints: 'names',
    examples: { safe: ['rg -n TODO -g "*.ts"', 'rg --files'], unknown: ['rg --pre ./x y'] },
  },
  {
    names: 'fd,fdfind',
    risk: 'safe',
    operands: 'list',
    script: '',
    valued: '-e -t -d -E',
    unsafeFlags: '-x -X --exec --exec-batch',
    prints: 'names',
    examples: { safe: ['fd -e ts'], unknown: ['fd -x rm'] },
  },
  {
    names: 'find',
    risk: 'safe',
    safeWhen: (_, args) => !args.some(({ value }) => FIND_WRITES.test(value) || value === '-files0-from'),
    danger: { word: /^-delete$/, why: 'deletes every file that it finds' },
    uses: (_, args) => [
      ...findRoots(args).map((root): [Arg, Use] => [root, deletes(args) ? 'write' : 'list']),
      ...args
        .filter((_, index) => FIND_WRITES.test(args[index - 1]?.value ?? ''))
        .map((arg): [Arg, Use] => [arg, 'write']),
    ],
    removes: (_, args) =>
      deletes(args) && !args.some(({ value }) => /^-i?(?:name|path)$/.test(value)) ? findRoots(args) : undefined,
    prints: 'names',
    examples: {
      safe: ['find . -name "*.ts" -not -path "*/node_modules/*"', 'find src -type f -exec wc -l {} +'],
      unknown: ['find . -fprint out'],
      dangerous: ['find . -name "*.log" -delete'],
      forbidden: ['find / -delete'],
    },
  },
];
