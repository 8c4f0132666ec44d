import { hasFlag, type Options } from '../options.ts';
import type { Row } from './row.ts';

const hasOnly = ({ flags }: Options, allowed: RegExp): boolean => flags.every(({ name }) => allowed.test(name));

/** Archivers, which are safe when they only list or print. */
export const ARCHIVES: Row[] = [
  {
    names: 'tar',
    risk: 'unknown',
    // A colon makes the archive another machine's.
    safeWhen: (_, [mode, ...names]) =>
      /^-?(?=.*t)[tvzjJ]+f$/.test(mode?.value ?? '') && names.every(({ value }) => !/^-|:/.test(value)),
    examples: {
      safe: ['tar -tf a.tar', 'tar tvzf a.tgz src'],
      unknown: ['tar -xf a.tar', 'tar -tf a.tar -I ./x', 'tar tf host:a.tar'],
    },
  },
  {
    names: 'unzip',
    risk: 'unknown',
    safeWhen: (options, [first]) => first?.value === '-l' && hasOnly(options, /^-l$/),
    examples: { safe: ['unzip -l a.zip'], unknown: ['unzip a.zip', 'unzip a.zip -l'] },
  },
  {
    names: 'gzip,gunzip,xz,bzip2',
    risk: 'unknown',
    operands: 'read',
    safeWhen: (options) => hasFlag(options, '-c') && hasOnly(options, /^-[cd]$/),
    uses: (options) => (hasFlag(options, '-c') ? undefined : options.operands.map((arg) => [arg, 'write'])),
    prints: 'anything',
    examples: { safe: ['gzip -dc a.gz'], unknown: ['gunzip a.gz'] },
  },
];
