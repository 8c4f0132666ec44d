import type { Arg } from '../analysis.ts';
import type { Row } from './row.ts';

/** `test -v` evaluates a subscript, so no word may be or become that flag and its operand. */
function onlyCompares(args: Arg[]): boolean {
  const open = args.filter(({ known }) => !known);
  const isOneWord = ({ value }: Arg): boolean => /^"[^"@]*"$|^\$\?$/.test(value);
  const isComparison = args.length <= 4 && /^(?:[=!]?=|-(?:eq|ne|[lg][te]))$/.test(args[1]?.value ?? '');
  const isLast = open.length === 1 && args.filter(({ value }) => value !== ']').at(-1) === open[0];
  return !args.some(({ value }) => value === '-v') && open.every(isOneWord) && (!open.length || isComparison || isLast);
}

/** Programs that only read, at least with the right arguments. */
export const READERS: Row[] = [
  {
    names:
      'true,false,:,exit,return,break,continue,sleep,pwd,whoami,id,groups,uname,arch,nproc,uptime,free,locale,tty,cal,which,type,whereis,printenv,getconf,pgrep,export,popd,jobs,clear,df,lscpu,lsb_release,sw_vers,uuidgen,numfmt',
    risk: 'safe',
    operands: 'text',
    examples: { safe: ['pwd', 'which node', 'export NODE_ENV=test'], unknown: ['export PATH=.'] },
  },
  {
    names: 'echo,seq,expr,tr,yes,basename,dirname',
    risk: 'safe',
    operands: 'text',
    prints: 'anything',
    examples: { safe: ['echo "a; rm b"'] },
  },
  {
    names: 'printf',
    risk: 'safe',
    operands: 'text',
    prints: 'anything',
    anyWords: true,
    safeWhen: (_, [format]) => !!format?.known && !format.value.startsWith('-v') && !format.value.includes('%n'),
    examples: { safe: ['printf "%s\\n" "$USER"'], unknown: ['printf -v PATH .'] },
  },
  {
    names: 'read',
    risk: 'safe',
    operands: 'text',
    unsafeFlags: '-a -e',
    examples: { safe: ['IFS= read -r line'], unknown: ['read PATH'] },
  },
  {
    names: 'test,[',
    risk: 'safe',
    operands: 'text',
    anyWords: true,
    safeWhen: (_, args) => onlyCompares(args),
    examples: {
      safe: ['[ -f a ]', 'test -n "$X"', '[ "$A" = "$B" ]'],
      unknown: ["test -v 'a[$(id)]'", `test "$X" 'a[$(id)]'`],
    },
  },
  {
    names: 'set',
    risk: 'safe',
    operands: 'text',
    safeWhen: (_, args) => args.every(({ value }) => /^(?:[-+][euxo]+|pipefail|errexit|nounset)$/.test(value)),
    examples: { safe: ['set -euo pipefail'], unknown: ['set -k'] },
  },
  {
    names: 'env,hostname',
    risk: 'safe',
    operands: 'text',
    safeWhen: (_, args) => args.every(({ value }) => /^-[0fsiI]$/.test(value)),
    examples: { safe: ['env', 'hostname -f'], unknown: ['hostname other'] },
  },
  {
    names: 'wait',
    risk: 'safe',
    operands: 'text',
    unsafeFlags: '-p',
    examples: { safe: ['wait'], unknown: ['wait -p PATH'] },
  },
  { names: 'command', risk: 'safe', operands: 'text', examples: { safe: ['command -v rm'] } },
  {
    names: 'ps',
    risk: 'safe',
    operands: 'text',
    unsafeFlags: '-E',
    // A bare `e` shows the environment of other processes, tongs's own included.
    safeWhen: ({ operands }) => !operands.some(({ value }) => /^[auxwf]*e[auxwfe]*$/.test(value)),
    examples: { safe: ['ps aux', 'ps -ef'], unknown: ['ps auxe', 'ps -E'] },
  },
  {
    names: 'date',
    risk: 'safe',
    operands: 'text',
    valued: '-d -r -I --date',
    readFlags: '-f --file',
    safeWhen: ({ operands }, args) =>
      operands.every(({ value }) => value.startsWith('+')) && !args.some(({ value }) => /^-(?:-|[uR]*)s/.test(value)),
    examples: {
      safe: ['date +%F', 'date -Iseconds'],
      unknown: ['date -s tomorrow', 'date -I --set=tomorrow', 'date 01010000'],
    },
  },
  {
    names: 'cd,pushd,stat,du,realpath,readlink',
    risk: 'safe',
    operands: 'list',
    valued: '--exclude',
    readFlags: '--files0-from',
    examples: { safe: ['cd src', 'du -sh .'] },
  },
  {
    names: 'ls',
    risk: 'safe',
    operands: 'list',
    valued: '--ignore',
    prints: 'names',
    examples: { safe: ['ls -la src'] },
  },
  { names: 'wc', risk: 'safe', operands: 'list', readFlags: '--files0-from', examples: { safe: ['wc -l a b'] } },
  {
    names: 'tree',
    risk: 'safe',
    operands: 'list',
    valued: '-I -P',
    unsafeFlags: '-o -R --fromfile',
    examples: { safe: ['tree -L 2 -I node_modules'], unknown: ['tree -o out'] },
  },
  {
    names:
      'cat,zcat,head,tail,tac,nl,cut,paste,join,comm,cmp,column,fold,fmt,expand,od,hexdump,strings,cksum,md5sum,sha1sum,sha256sum,sha512sum,shasum,b2sum,md5,more,zipinfo',
    risk: 'safe',
    operands: 'read',
    valued: '--delimiter',
    uses: (options, args) => {
      // A delimiter such as `/` is no path.
      const at = args.findIndex(({ value }) => value === '-d');
      return args[at + 1]?.value.length === 1 && at >= 0
        ? options.operands.filter((arg) => arg !== args[at + 1]).map((arg) => [arg, 'read'])
        : undefined;
    },
    examples: { safe: ['cat a', 'head -n 20 a', 'cut -d / -f 1 a'] },
  },
  {
    names: 'base64,rev,bc,shuf,iconv',
    risk: 'safe',
    operands: 'read',
    unsafeFlags: '-o --output',
    prints: 'anything',
    examples: { safe: ['base64 a'], unknown: ['base64 -o b a'] },
  },
  {
    names: 'less',
    risk: 'safe',
    operands: 'read',
    // An argument that starts with `+` is a command of its own.
    safeWhen: (_, args) => args.every(({ value }) => /^(?:-[FNRSX]+$|[^-+])/.test(value)),
    examples: { safe: ['less -N a'], unknown: ['less -o b a', "less '+!id' a"] },
  },
  {
    names: 'file',
    risk: 'safe',
    operands: 'list',
    readFlags: '-f -m --files-from',
    unsafeFlags: '-C --compile',
    examples: { safe: ['file a'], unknown: ['file -C'] },
  },
  { names: 'diff', risk: 'safe', operands: 'search', valued: '-x -I --exclude', examples: { safe: ['diff -u a b'] } },
  {
    names: 'sort',
    risk: 'safe',
    operands: 'read',
    valued: '-k -t -S',
    writeFlags: '-o --output',
    unsafeFlags: '-T --temporary-directory --compress-program --files0-from',
    examples: {
      safe: ['sort -rn -k2 a'],
      unknown: ['sort -o b a', 'sort -uob a', 'sort --out=b a', 'sort --compress-program=sh a'],
    },
  },
  {
    names: 'uniq,xxd',
    risk: 'safe',
    valued: '-f -w -l',
    safeWhen: ({ operands }) => operands.length < 2,
    uses: ({ operands }) => operands.map((arg, index) => [arg, index ? 'write' : 'read']),
    examples: { safe: ['uniq -c a', 'xxd -l 64 a'], unknown: ['uniq a b', 'xxd -r a b', 'xxd -ps a b'] },
  },
];
