/** `allowed-tools`, `allowed_tools` and `allowedTools` name one field. An empty field counts as absent. */
export interface FrontMatter {
  /** The Markdown after the fields, trimmed. */
  body: string;
  /** The fields' names as they are written, repeats included. */
  names: string[];
  text(name: string): string | undefined;
  /** From a YAML list, or from items with commas or spaces between them. `Bash(git add *)` stays one item. */
  list(name: string): string[] | undefined;
  flag(name: string): boolean | undefined;
  /** A nested field, as strict YAML. Only this loads the YAML library, and only this can reject. */
  data(name: string): Promise<unknown>;
}

const BLOCK = /^(?:\s*\n)?([ \t]*)---[ \t]*\n(.*?)(?<=\n)\1?---[ \t]*(?:\n|$)/s;
/** A field runs on through indented lines, list items, comments and blank lines. */
const FIELD = /^["']?(\w[\w-]*)["']?[ \t]*:(.*(?:\n(?:[ \t#-].*|$))*)/gm;
const QUOTED = /^(?:"((?:[^"\\]|\\.)*)"|'((?:[^']|'')*)')(?:\s+#.*)?$/s;
const ITEM = /"[^"]*"|'[^']*'|(?:[^\s,(]|\((?:[^()]|\([^()]*\))*\)|\()+/g;
const COMMENT = /(?:^|[ \t])#(?:[ \t].*)?$/gm;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t' };

const canonical = (name: string): string => name.toLowerCase().replace(/[-_]/g, '');

/**
 * Reads Markdown as `readTextFile` returns it. Skills and agents in the wild are often not valid YAML
 * (`description: Use when: ...`, `argument-hint: [a] [b]`), so a field is text until a caller says what it holds.
 */
export function parseFrontMatter(markdown: string): FrontMatter {
  const [block = '', , written = ''] = markdown.match(BLOCK) ?? [];
  // All of the fields may be indented alike.
  const head = written.replace(new RegExp(`^${written.match(/^([ \t]*)[^\s#]/m)?.[1] ?? ''}`, 'gm'), '');
  const fields = new Map<string, string>();
  const names: string[] = [];
  for (const [, name = '', commented = ''] of head.matchAll(FIELD)) {
    const value = commented.replace(/\n#.*/g, '');
    names.push(name);
    if (value.trim()) fields.set(canonical(name), value);
  }
  const read = <Value>(name: string, convert: (raw: string) => Value): Value | undefined => {
    const raw = fields.get(canonical(name));
    return raw === undefined ? undefined : convert(raw);
  };
  return {
    names,
    body: markdown.slice(block.length).trim(),
    text: (name) => read(name, scalar) || undefined,
    list: (name) => read(name, items),
    flag: (name) => read(name, (raw) => /^(true|yes|on)$/i.test(scalar(raw))),
    data: async (name) => read(name, async (raw) => (await import('./nested.ts')).parseNested(raw)),
  };
}

function scalar(raw: string): string {
  const value = raw.trim();
  const [, style, lines = ''] = value.match(/^([|>])[-+\d]*[ \t]*\n(.*)/s) ?? [];
  if (style === '>') return fold(lines);
  if (style === '|') return lines.replace(new RegExp(`^ {0,${lines.match(/^\n*( *)/)?.[1]?.length}}`, 'gm'), '');
  const [, double, single] = fold(value).match(QUOTED) ?? [];
  if (double !== undefined) return double.replace(/\\(u[\da-fA-F]{4}|.)/g, (_, code: string) => escaped(code));
  return single?.replaceAll("''", "'") ?? fold(value.replace(COMMENT, ''));
}

function escaped(code: string): string {
  return code.length > 1 ? String.fromCharCode(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code);
}

/** One line break reads as a space, and a blank line as a line break. */
function fold(lines: string): string {
  return lines.trim().replace(/\n[ \t]*(\n\s*)?/g, (_, blank) => (blank ? '\n' : ' '));
}

function items(raw: string): string[] {
  const value = raw.replace(COMMENT, '').trim();
  if (/^-\s/.test(value)) return value.split(/^[ \t]*-\s/m).flatMap((item) => scalar(item) || []);
  return splitItems(value.match(/^\[(.*)\]$/s)?.[1] ?? scalar(value));
}

/** Splits at the commas and spaces that are outside quotes and parentheses. */
export const splitItems = (text: string): string[] => text.match(ITEM)?.map(scalar) ?? [];
