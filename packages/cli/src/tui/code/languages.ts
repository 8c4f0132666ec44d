import type { ParseOptions } from 'sugar-high/core';
import { loadLanguages } from '../libraries.ts';

export interface Language {
  id: string;
  options: ParseOptions;
}

/** Names that the highlighter lacks, after the language whose comments, strings and keywords are nearest. */
const RELATIVES = [
  'javascript mjs cjs',
  'typescript mts cts vue svelte',
  'json jsonl json5',
  'css less sass',
  'html svg xhtml plist',
  'cpp h hh hpp cu m mm objc',
  'java dart groovy gradle proto protobuf',
  'kotlin scala sbt',
  'python pyi',
  'ruby gemfile rakefile elixir ex exs julia jl',
  'shell ksh fish makefile make mk cmake perl pl pm r nix',
  'toml ini cfg properties',
  'dockerfile containerfile',
].map((names) => names.split(' '));

const tripleQuotes: ParseOptions = {
  onLiteral(character, at, code) {
    if ((character !== '"' && character !== "'") || !code.startsWith(character.repeat(3), at)) return 0;
    const end = code.indexOf(character.repeat(3), at + 3);
    return (end < 0 ? code.length : end + 3) - at;
  },
};
/** `$#` and `page#part` start no comment. */
const spacedHash: ParseOptions = {
  onCommentStart: (character, _next, at, code) => Number(character === '#' && !code[at - 1]?.trim()),
};

const ADDED_OPTIONS: Record<string, ParseOptions> = {
  python: tripleQuotes,
  java: tripleQuotes,
  kotlin: tripleQuotes,
  swift: tripleQuotes,
  toml: tripleQuotes,
  shell: spacedHash,
  yaml: spacedHash,
  go: { templateStrings: true },
};

/** The language of a fence's label or of a file's path. */
export function languageOf(name: string): Language | undefined {
  const word = name.toLowerCase().match(/[^./]*$/)?.[0];
  if (!word) return undefined;
  const { lang, languages } = loadLanguages();
  const id = RELATIVES.find((names) => names.includes(word))?.[0] ?? lang(word);
  const known = id !== 'plaintext' && languages.find((language) => language.id === id);
  return known ? { id: known.id, options: { ...known.config, ...ADDED_OPTIONS[known.id] } } : undefined;
}
