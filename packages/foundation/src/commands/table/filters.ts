import type { Arg } from '../analysis.ts';
import { hasFlag, type Options, valuesOf } from '../options.ts';
import type { Row } from './row.ts';
import { awkOnlyPrints, sedOnlyPrints } from './scripts.ts';

const SED_SCRIPT = '-e --expression';
const sedScripts = (options: Options): Arg[] =>
  hasFlag(options, SED_SCRIPT) ? valuesOf(options, SED_SCRIPT) : options.operands.slice(0, 1);

/** Programs that run a script on text, and only read if the script does. */
export const FILTERS: Row[] = [
  {
    names: 'jq',
    risk: 'safe',
    operands: 'read',
    script: '-f --from-file',
    prints: 'anything',
    examples: { safe: ['jq -r .name package.json'] },
  },
  {
    names: 'sed,gsed',
    risk: 'safe',
    operands: 'read',
    script: `${SED_SCRIPT} -f --file`,
    valued: SED_SCRIPT,
    readFlags: '-f --file',
    unsafeFlags: '-i -I -f -l --in-place --file --line-length',
    safeWhen: (options) => sedScripts(options).every(({ value }) => sedOnlyPrints(value)),
    uses: (options) =>
      hasFlag(options, '-i -I --in-place')
        ? options.operands.slice(hasFlag(options, `${SED_SCRIPT} -f`) ? 0 : 1).map((arg) => [arg, 'write'])
        : undefined,
    prints: 'anything',
    examples: {
      safe: [
        "sed -n '10,20p' a",
        "sed -e 's/a/b/g' -e '/^#/d' a",
        "sed -n '/start/,/end/{p;q}' a",
        "sed 's|w|e|' a",
        'sed y/ab/AB/ a',
      ],
      unknown: [
        'sed -i s/1/2/ a',
        'sed -ni p a',
        "sed 'w b' a",
        "sed --expr 'w b' a",
        "sed 's/a/b/w c' a",
        "sed '1e id' a",
        "sed 's/a/id/e' a",
        "sed 'r b' a",
      ],
    },
  },
  {
    names: 'awk,gawk,mawk',
    risk: 'safe',
    operands: 'read',
    script: '-f',
    valued: '-F -v',
    safeWhen: ({ flags, operands }) =>
      flags.every(({ name }) => name === '-F' || name === '-v') && awkOnlyPrints(operands[0]?.value ?? ''),
    prints: 'anything',
    examples: {
      safe: [
        `awk '{print $1 " -> " $2}' a`,
        "awk -F: '{print $1}' a",
        "awk 'NR>=3 && $2>1 {s+=$2} END {print s}' a",
        `awk '{print $1} END {if (NR > 3) print "big"}' a`,
      ],
      unknown: [
        `awk 'BEGIN{system("id")}'`,
        `awk '{print > "b"}' a`,
        `awk '{print | "sh"}' a`,
        'awk -f x a',
        `awk '{print /}/ > "b"}' a`,
        `awk '{print "}" > "b"}' a`,
      ],
    },
  },
];
