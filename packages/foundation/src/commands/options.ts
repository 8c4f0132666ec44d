import type { Arg } from './analysis.ts';

export interface Flag {
  name: string;
  value?: Arg;
}

export interface Options {
  flags: Flag[];
  operands: Arg[];
  /** A word that is known only at run time stands where it could be a flag. */
  unsure: boolean;
}

export const wordsOf = (list = ''): string[] => list.split(' ').filter(Boolean);

/** Programs accept a long flag's beginning for the whole of it. */
const isFlag = (given: string, full: string): boolean => given === full || (given[1] === '-' && full.startsWith(given));

/** Reads arguments as getopt does. `valued` lists the flags that take a value. */
export function parseOptions(args: Arg[], valued = '', { stopAtOperand = false } = {}): Options {
  const takesValue = wordsOf(valued);
  const options: Options = { flags: [], operands: [], unsure: false };
  let ended = false;
  for (let index = 0; index < args.length; index++) {
    const arg = args[index] as Arg;
    const { value } = arg;
    if (!ended && !arg.known) options.unsure = true;
    if (ended || !/^-./s.test(value)) {
      options.operands.push(arg);
      ended ||= stopAtOperand;
    } else if (value === '--') ended = true;
    else if (value.startsWith('--') || takesValue.includes(value)) {
      const [name = '', attached] = value.split(/=(.*)/s);
      if (attached !== undefined) options.flags.push({ name, value: { ...arg, value: attached } });
      else
        options.flags.push({ name, value: takesValue.some((full) => isFlag(name, full)) ? args[++index] : undefined });
    } else {
      for (let letter = 1; letter < value.length; letter++) {
        const flag: Flag = { name: `-${value[letter]}` };
        options.flags.push(flag);
        if (!takesValue.includes(flag.name)) continue;
        flag.value = letter + 1 < value.length ? { ...arg, value: value.slice(letter + 1) } : args[++index];
        break;
      }
    }
  }
  // An unquoted value can split into further flags.
  options.unsure ||= options.flags.some((flag) => flag.value?.known === false);
  return options;
}

export function flagsAmong({ flags }: Options, names = ''): Flag[] {
  const listed = wordsOf(names);
  return flags.filter(({ name }) => listed.some((full) => isFlag(name, full)));
}

export const hasFlag = (options: Options, names?: string): boolean => flagsAmong(options, names).length > 0;

export const valuesOf = (options: Options, names?: string): Arg[] =>
  flagsAmong(options, names).flatMap((flag) => flag.value ?? []);
