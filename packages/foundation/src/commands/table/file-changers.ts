import type { Arg, Use } from '../analysis.ts';
import { hasFlag, type Options, valuesOf } from '../options.ts';
import type { Row } from './row.ts';

const TARGET = '-t --target-directory';

/** The paths of a command that takes sources and then a destination. The destination may be a folder. */
const sourcesAs =
  (...uses: Use[]) =>
  (options: Options): [Arg, Use][] => {
    const [target = options.operands.at(-1)] = valuesOf(options, TARGET);
    const sources = options.operands.filter((arg) => arg !== target);
    if (!target) return [];
    const inFolder = sources.map(({ value, known }) => ({
      value: `${target.value}/${value.split('/').at(-1)}`,
      known: known && target.known,
    }));
    return [
      ...sources.flatMap((arg) => uses.map((use): [Arg, Use] => [arg, use])),
      ...[target, ...inFolder].map((arg): [Arg, Use] => [arg, 'write']),
    ];
  };

const DISK = /^(?:of=)?\/dev\/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|mapper)/;

export const FILE_CHANGERS: Row[] = [
  {
    names: 'mkdir,touch,rmdir,tee',
    risk: 'caution',
    operands: 'write',
    examples: { caution: ['mkdir -p a/b', 'tee log'] },
  },
  {
    names: 'unlink,truncate',
    risk: 'caution',
    operands: 'write',
    exact: true,
    examples: { caution: ['truncate -s0 a'] },
  },
  {
    names: 'rm',
    risk: 'caution',
    operands: 'write',
    exact: true,
    removes: (options) => (hasFlag(options, '-r -R --recursive') ? options.operands : undefined),
    examples: {
      caution: ['rm a', 'rm -rf node_modules dist'],
      dangerous: ['rm -rf src', 'rm -r .', 'rm -rf *', 'rm -rf "$DIR"'],
      forbidden: ['rm -rf /', 'rm -fr /*', 'rm -r -f ~', 'rm -rf "$HOME"/', 'rm --recursive ~/*', 'cd / && rm -rf etc'],
    },
  },
  { names: 'cp,install', risk: 'caution', valued: TARGET, uses: sourcesAs('read'), examples: { caution: ['cp a b'] } },
  {
    names: 'mv,ln',
    risk: 'caution',
    valued: TARGET,
    uses: sourcesAs('read', 'write'),
    examples: { caution: ['mv a b'] },
  },
  {
    names: 'chmod,chown,chgrp',
    risk: 'caution',
    operands: 'write',
    removes: (options) => (hasFlag(options, '-R --recursive') ? options.operands : undefined),
    examples: { caution: ['chmod +x a'], forbidden: ['chmod -R 777 /'] },
  },
  {
    names: 'dd',
    risk: 'caution',
    exact: true,
    danger: { word: new RegExp(`(?=of=)${DISK.source}`), risk: 'forbidden', why: 'overwrites a disk' },
    uses: ({ operands }) =>
      operands
        .filter(({ value }) => /^[io]f=/.test(value))
        .map((arg) => [{ ...arg, value: arg.value.slice(3) }, arg.value.startsWith('of') ? 'write' : 'read']),
    examples: { caution: ['dd if=a of=b'], forbidden: ['dd if=/dev/zero of=/dev/sda'] },
  },
  {
    names: 'shred,mkfs,mke2fs,mkswap,wipefs,fdisk,parted',
    risk: 'dangerous',
    why: 'destroys data for good',
    needsHost: false,
    operands: 'write',
    danger: { word: DISK, risk: 'forbidden', why: 'overwrites a disk' },
    examples: { dangerous: ['shred a'], forbidden: ['mkfs.ext4 /dev/sda1'] },
  },
  {
    names: 'curl',
    risk: 'unknown',
    valued: '-H -X -A --header',
    readFlags: '-T -K --upload-file --config',
    writeFlags: '-o --output',
    examples: { unknown: ['curl -s localhost:3000'] },
  },
  {
    names: 'wget',
    risk: 'unknown',
    writeFlags: '-O -P --output-document',
    examples: { unknown: ['wget -O a localhost'] },
  },
];

export const isDisk = (path: string): boolean => DISK.test(path);
