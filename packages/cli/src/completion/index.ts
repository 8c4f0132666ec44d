// Each script first follows the typed words to a command, then offers that command's words, flags or values.
import { shellQuote } from '@tongs/foundation/text';
import type { Command } from 'commander';
import { type Place, placesOf, type Word } from './places.ts';

const texts = (words: Word[]): string => words.map(({ text }) => text).join(' ');
const subcommands = (places: Place[]): string[] => places.slice(1).map(({ path }) => shellQuote(path));

/** The `case` branches of bash and zsh for "COMMAND FLAG", which say what follows the flag. */
function valueBranches(places: Place[], offer: (values: string) => string): string {
  const branches = places.flatMap(({ path, flags }) =>
    flags.flatMap(({ text, values }) => {
      // A flag that is inherited has its branch already.
      const isInherited = places.some(
        (above) => path.startsWith(`${above.path} `) && above.flags.some((f) => f.values === values),
      );
      return values && !isInherited
        ? `    ${shellQuote(path)}*${shellQuote(` ${text}`)}) ${offer(values.join(' '))}; return ;;`
        : [];
    }),
  );
  return branches.join('\n');
}

const bash = (places: Place[]): string => `_tongs() {
  local current=\${COMP_WORDS[COMP_CWORD]} previous=\${COMP_WORDS[COMP_CWORD-1]} at=tongs word offered flags
  for word in "\${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
    case "$at $word" in ${subcommands(places).join('|')}) at="$at $word" ;; esac
  done
  # Bash splits --flag=value into three words.
  if [[ $current == = ]]; then current=; elif [[ $previous == = ]]; then previous=\${COMP_WORDS[COMP_CWORD-2]}; fi
  case "$at $previous" in
${valueBranches(places, (values) => `COMPREPLY=($(compgen -W ${shellQuote(values)} -- "$current"))`)}
  esac
  case $at in
${places.map(({ path, words, flags }) => `    ${shellQuote(path)}) offered=${shellQuote(texts(words))} flags=${shellQuote(texts(flags))} ;;`).join('\n')}
  esac
  [[ $current == -* ]] && offered=$flags
  COMPREPLY=($(compgen -W "$offered" -- "$current"))
}
complete -o default -F _tongs tongs`;

const described = (words: Word[]): string =>
  words.map(({ text, description }) => shellQuote(description ? `${text}:${description}` : text)).join(' ');

const zsh = (places: Place[]): string => `#compdef tongs
_tongs() {
  local at=tongs word
  local -a offered flags
  for word in \${words[2,CURRENT-1]}; do
    case "$at $word" in ${subcommands(places).join('|')}) at="$at $word" ;; esac
  done
  case "$at \${words[CURRENT-1]}" in
${valueBranches(places, (values) => (values ? `compadd -- ${values}` : '_files'))}
  esac
  case $at in
${places.map(({ path, words, flags }) => `    ${shellQuote(path)}) offered=(${described(words)}) flags=(${described(flags)}) ;;`).join('\n')}
  esac
  [[ $PREFIX == -* ]] && offered=($flags)
  _describe tongs offered || _files
}
# Loaded from fpath, this file is the body of the first call.
if [[ $funcstack[1] == _tongs ]]; then _tongs; else compdef _tongs tongs; fi`;

function fishLines({ path, words, flags }: Place): string[] {
  const start = `complete -c tongs -n "__tongs_at ${shellQuote(path)}"`;
  return [
    ...words.map(({ text, description }) => `${start} -f -a ${text} -d ${shellQuote(description)}`),
    ...flags.map(({ text, description, values }) => {
      const value = values?.length ? ` -x -a ${shellQuote(values.join(' '))}` : values ? ' -r -F' : '';
      return `${start} ${text.replace(/^--?/, (dashes) => (dashes === '-' ? '-s ' : '-l '))}${value} -d ${shellQuote(description)}`;
    }),
  ];
}

const fish = (places: Place[]): string => `function __tongs_at
  set -l at tongs
  for word in (commandline -opc)[2..]
    contains -- "$at $word" ${subcommands(places).join(' ')}; and set at "$at $word"
  end
  test "$at" = "$argv[1]"
end
${places.flatMap(fishLines).join('\n')}`;

export const SHELLS = { bash, zsh, fish };

export const completionScript = (shell: keyof typeof SHELLS, program: Command): string =>
  SHELLS[shell](placesOf(program));
