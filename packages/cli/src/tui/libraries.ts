// What drawing loads when it first needs it. The build makes a chunk of each library that is required here.

/** The part of highlight.js in use. Its own types would bring a browser's globals into every package. */
interface Highlighter {
  getLanguage(name: string): unknown;
  registerLanguage(name: string, grammar: unknown): void;
  highlight(code: string, options: { language: string; ignoreIllegals: boolean }): { value: string; illegal: boolean };
}

export const loadMarked = (): typeof import('marked') => require('marked');
export const loadHighlighter = (): Highlighter => require('highlight.js/lib/core');

/** Each grammar's name, and then the other words that a fence or a file's name calls it by. */
export const GRAMMARS: [names: string, load: () => unknown][] = [
  ['bash sh shell zsh ksh fish', () => require('highlight.js/lib/languages/bash')],
  ['c h', () => require('highlight.js/lib/languages/c')],
  ['clojure clj cljs edn', () => require('highlight.js/lib/languages/clojure')],
  ['cmake', () => require('highlight.js/lib/languages/cmake')],
  ['cpp c++ cc cxx hh hpp cu', () => require('highlight.js/lib/languages/cpp')],
  ['csharp cs c#', () => require('highlight.js/lib/languages/csharp')],
  ['css', () => require('highlight.js/lib/languages/css')],
  ['dart', () => require('highlight.js/lib/languages/dart')],
  ['diff patch', () => require('highlight.js/lib/languages/diff')],
  ['dockerfile docker containerfile', () => require('highlight.js/lib/languages/dockerfile')],
  ['elixir ex exs', () => require('highlight.js/lib/languages/elixir')],
  ['erlang erl', () => require('highlight.js/lib/languages/erlang')],
  ['go golang', () => require('highlight.js/lib/languages/go')],
  ['graphql gql', () => require('highlight.js/lib/languages/graphql')],
  ['groovy gradle', () => require('highlight.js/lib/languages/groovy')],
  ['haskell hs', () => require('highlight.js/lib/languages/haskell')],
  ['ini toml cfg properties', () => require('highlight.js/lib/languages/ini')],
  ['java', () => require('highlight.js/lib/languages/java')],
  ['javascript js jsx mjs cjs', () => require('highlight.js/lib/languages/javascript')],
  ['json jsonc jsonl json5', () => require('highlight.js/lib/languages/json')],
  ['julia jl', () => require('highlight.js/lib/languages/julia')],
  ['kotlin kt kts', () => require('highlight.js/lib/languages/kotlin')],
  ['lua', () => require('highlight.js/lib/languages/lua')],
  ['makefile make mk', () => require('highlight.js/lib/languages/makefile')],
  ['markdown md mdx', () => require('highlight.js/lib/languages/markdown')],
  ['nix', () => require('highlight.js/lib/languages/nix')],
  ['objectivec objc m mm', () => require('highlight.js/lib/languages/objectivec')],
  ['ocaml ml mli', () => require('highlight.js/lib/languages/ocaml')],
  ['perl pl pm', () => require('highlight.js/lib/languages/perl')],
  ['php', () => require('highlight.js/lib/languages/php')],
  ['powershell ps1 pwsh', () => require('highlight.js/lib/languages/powershell')],
  ['protobuf proto', () => require('highlight.js/lib/languages/protobuf')],
  ['python py pyi', () => require('highlight.js/lib/languages/python')],
  ['r', () => require('highlight.js/lib/languages/r')],
  ['ruby rb gemfile rakefile', () => require('highlight.js/lib/languages/ruby')],
  ['rust rs', () => require('highlight.js/lib/languages/rust')],
  ['scala sbt', () => require('highlight.js/lib/languages/scala')],
  ['scss less sass', () => require('highlight.js/lib/languages/scss')],
  ['sql', () => require('highlight.js/lib/languages/sql')],
  ['swift', () => require('highlight.js/lib/languages/swift')],
  ['typescript ts tsx mts cts', () => require('highlight.js/lib/languages/typescript')],
  ['xml html htm svg vue svelte xhtml plist', () => require('highlight.js/lib/languages/xml')],
  ['yaml yml', () => require('highlight.js/lib/languages/yaml')],
];
