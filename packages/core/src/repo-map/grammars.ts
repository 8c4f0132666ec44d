/** The names of tree-sitter's grammars. C is read with that of C++. */
const EXTENSIONS = {
  typescript: 'ts mts cts',
  tsx: 'tsx',
  javascript: 'js mjs cjs jsx',
  python: 'py pyi',
  go: 'go',
  rust: 'rs',
  java: 'java',
  cpp: 'c h cc cpp cxx c++ hh hpp hxx',
};

export type Grammar = keyof typeof EXTENSIONS;

export const LANGUAGE_NAMES = 'TypeScript, JavaScript, Python, Go, Rust, Java, C and C++';

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([grammar, list]) =>
    list.split(' ').map((extension) => [`.${extension}`, grammar as Grammar]),
  ),
);

export const grammarOf = (path: string): Grammar | undefined =>
  BY_EXTENSION.get(path.slice(path.lastIndexOf('.')).toLowerCase());

/** Files of one family can refer to each other. */
export const familyOf = (grammar: Grammar): Grammar =>
  grammar === 'tsx' || grammar === 'javascript' ? 'typescript' : grammar;
