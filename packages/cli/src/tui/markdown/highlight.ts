import { colour } from '../../terminal/style.ts';

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

const SHARED = 'if else for while in return break continue case true false';
const C_LIKE = `${SHARED} as async await catch class const default defer do enum export extends final finally fn from
  fun func function go impl implements import instanceof interface let loop match mod mut namespace new nil null of
  override package private protected pub public range readonly self static struct super switch this throw throws trait
  try type typedef typeof undefined union unsafe use using val var void where yield`;
const SCRIPT = `${SHARED} and as assert async await begin class def del do done elif elsif end ensure esac except export
  False fi finally from function global import is lambda local module nil None not null or pass raise require rescue
  self then True try unless until with yield`;
const SQL = `add alter and as by case create delete desc distinct drop else end from group having in index inner insert
  into is join key left limit not null on or order primary select set table then union update values when where with`;

interface Grammar {
  /** Captures a comment, an opener of something that spans lines, a string, a number or a word. */
  token: RegExp;
  keywords: Set<string>;
}

function grammar(comment: string, opener: string, keywords: string): Grammar {
  const string = String.raw`"(?:[^"\\]|\\.)*"|(?<![&<])'(?:[^'\\]|\\.)*'(?!\w)`;
  const token = new RegExp(String.raw`(${comment})|(${opener})|(${string})|(\b\d[\w.]*)|([A-Za-z_$][\w$]*)`, 'g');
  return { token, keywords: words(keywords) };
}

const FAMILIES: [languages: Set<string>, make: () => Grammar][] = [
  [
    words(`c cc cpp c++ cs csharp css dart go h java javascript js json jsonc jsx kotlin kt mjs cjs php proto rs rust
      scala scss swift ts tsx typescript zig`),
    () => grammar('//.*', '/\\*|`', C_LIKE),
  ],
  [
    words('bash dockerfile elixir fish ini make makefile perl py python r rb ruby sh shell toml yaml yml zsh'),
    () => grammar('(?<!\\S)#.*', `"""|'''`, SCRIPT),
  ],
  [words('sql'), () => grammar('--.*', '/\\*', `${SQL} ${SQL.toUpperCase()}`)],
];

const MAX_LENGTH = 2000;
const grammars = new Map<unknown, Grammar>();

/** Returns a function that colours a code block line by line, as it streams. Unknown languages stay plain. */
export function highlighter(language: string): (line: string) => string {
  if (language === 'diff' || language === 'patch') return diffLine;
  const make = FAMILIES.find(([languages]) => languages.has(language))?.[1];
  if (!make) return (line) => line;
  const { token, keywords } = grammars.get(make) ?? make();
  grammars.set(make, { token, keywords });
  let closer: string | undefined;

  return (line) => {
    if (line.length > MAX_LENGTH) return line;
    let painted = '';
    let at = 0;
    const takeOpen = (ending: string, from: number): void => {
      const found = line.indexOf(ending, from);
      const end = found < 0 ? line.length : found + ending.length;
      painted += (ending === '*/' ? colour.muted : colour.good)(line.slice(at, end));
      closer = found < 0 ? ending : undefined;
      at = end;
    };
    if (closer) takeOpen(closer, 0);
    while (at < line.length) {
      token.lastIndex = at;
      const match = token.exec(line);
      if (!match) break;
      const [text, comment, opener, string, number] = match;
      painted += line.slice(at, match.index);
      at = match.index;
      if (opener) {
        takeOpen(opener === '/*' ? '*/' : opener, at + opener.length);
        continue;
      }
      at += text.length;
      if (comment) painted += colour.muted(text);
      else if (string) painted += colour.good(text);
      else if (number) painted += colour.warn(text);
      else if (keywords.has(text) && line[match.index - 1] !== '.') painted += colour.keyword(text);
      else painted += line[at] === '(' ? colour.accent(text) : text;
    }
    return painted + line.slice(at);
  };
}

function diffLine(line: string): string {
  if (line.startsWith('@@')) return colour.accent(line);
  return line.startsWith('+') ? colour.good(line) : line.startsWith('-') ? colour.bad(line) : line;
}
