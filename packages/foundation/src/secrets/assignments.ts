// Finds the values that a text gives to secret-like names, without knowing its format.
import { isSecretKind, kindOf } from './names.ts';
import { isMaskable, looksChosen, looksGenerated } from './values.ts';

/** A secret, and where it starts in a text. */
export interface Found {
  name: string;
  value: string;
  start: number;
}

interface Assignment extends Found {
  /** Without quotes. */
  bare: boolean;
  /** No sign stands between the name and the value. */
  spaced: boolean;
}

const pattern = (flags: string, ...parts: (RegExp | string)[]): RegExp =>
  new RegExp(parts.map((part) => (typeof part === 'string' ? part : part.source)).join(''), flags);
const either = (...choices: RegExp[]): string => `(?:${choices.map(({ source }) => source).join('|')})`;

/** Every secret-like name holds one of these. */
export const CUE = /pass|pw|psk|secret|token|key|cred|auth|salt|pepper|bearer|_pat\b|signature|identified by/i;
/** Prose and most code are passed over here, which is much cheaper than a look at what follows. */
const NO_VALUE = / (?!is |or |string |value)[a-z]{1,11}[\s,.:]|\((?!\S?[\x22'`])|,\s|\n(?!.{0,200}value)/;
/** The end of a sentence, and a lone `key` before a short value. Every system prompt has those, and start-up must not pay. */
const NO_NAME = /(?<=\.)|(?<= key)(?: \w|="\w{0,19}")/;
const NAME_END = pattern('gi', `(?:${CUE.source})`, /[\w.-]{0,40}(?=[^\w.;-])/, `(?!${either(NO_VALUE, NO_NAME)})`);
const NAME_START = /(?:\[masked:)?[\w.-]{0,60}$/;

/** What may stand before a line's text: its number in a read or a search, or a diff's sign. */
const NEXT_LINE = /[ \t]*\r?\n(?:\d+\t|\S*[:-]\d+[:-]|[+-])?[ \t]*/.source;

const BESIDE = pattern(
  '',
  /(?:\\*["'`])?[\])*]{0,2}/,
  either(
    // On the next line, in a typed declaration, and then after the plain signs.
    pattern('', /[ \t]*[:=][ \t]*(?:[|>][+-]?|<<-?\w+)?/, NEXT_LINE, /(?![\w.-]+[ \t]*(?::|=[^=\s]| =)|[A-Z\d_]+=)/),
    /(?::[ \t]*|[ \t]+)[&A-Za-z][\w.<>[\]?' ]{0,18}[ \t]=[ \t]*(?=\S?["'`])/,
    /[ \t]*(?:=>|:=|:-|\?=|<-|\|\||\?\?|=(?!=)|:(?!:)(?:\*\*)?)[ \t]*(?:\[(?=["']))?/,
    // An argument, an element's text, a table's cell, and a directive.
    /(?:,[ \t]*|(?<=assword|ecret|oken|ey)\()(?=\S?["'`])/,
    /(?<!<\/[\w.-]{1,60})>(?=\S{1,4096}?<\/)(?:<!\[CDATA\[)?/,
    /(?<! pass)[ \t]+(?:(?:\||is|or)[ \t]+)?(?!--)/,
  ),
);

/** The name is itself a value, and the secret follows under `value`: Kubernetes, .NET, property lists, Terraform. */
const APART = either(
  pattern(
    '',
    /\\?["']?,?(?: \w+="\w*"){0,2}?/,
    `(?:${NEXT_LINE}|[ \\t]*)`,
    /\\?["']?(?:Parameter)?[vV]alue\\?["']?[ \t]*[=:][ \t]*/,
  ),
  pattern('', /(?:<\/\w+>|"(?: \w+="\w*"){0,2}>)/, `(?:${NEXT_LINE})?`, /<(?:string|value)>/),
  pattern('', /" \{[^{}]{0,300}?\bdefault[ \t]*=[ \t]*/),
);

const BARE_END = /[\s"'`]|\\+[nr"]|[;,&][A-Za-z][\w-]{1,30}[=:]|;[A-Z][a-z]+ |<\/|\]\]>|$/;
const VALUE = either(
  /[brfu@]?(?<quote>"""|\\*["'`])(?:(?:Bearer|Basic|[Tt]oken) )?(?<quoted>(?:\\\S|[^\s\\]){0,4096}?)(?=\k<quote>)/,
  pattern(
    '',
    /(?:(?:Bearer|Basic|[Tt]oken) )?/,
    `(?<bare>[\\w+/.~-]{200,}={0,2}|[^\\s"'\`]{1,200}?(?=${BARE_END.source}))`,
  ),
);
const ASSIGNED = [APART, BESIDE].map((join) => pattern('y', join, VALUE));

/** A call, an index, a member, a variable or a list, none of which is a value. */
const EXPRESSION =
  /^[&*!(@]*[A-Za-z_$][\w$]*(?:(?:\??\.|->|::)#?[A-Za-z_$][\w$]*)*(?:[([<{](?:.*[)\]>,;({[].{0,2}|[\w.&*]*|.*[)\]]\.[\w.]+)?$|[([]$)|^[&*!]*[A-Za-z_$][\w$]{0,24}(?:(?:\??\.|->|::)[A-Za-z_$][\w$]{0,24})+$|^(?:\$\{|\{\{|\[\d*\]|\*?\([(_])|^[[({/].*[\])}/][a-z]*$/;

/** Without the punctuation of what surrounds it. */
const trimmed = (bare: string): string =>
  bare.replace(/[,;]$/, '').replace(/^([^([{]*?)[)\]}]+$|^([\w+/=-]+)\.$/, '$1$2');

/** Each value that is given to a secret-like name, whatever it looks like. */
export function* assignments(text: string): Generator<Assignment> {
  for (const cue of text.matchAll(NAME_END)) {
    const from = cue.index + cue[0].length;
    for (const join of ASSIGNED) {
      join.lastIndex = from;
      const match = join.exec(text);
      const { quoted, bare = '' } = match?.groups ?? {};
      const written = quoted ?? bare;
      if (!match || written.length < 6) continue;
      const lead = NAME_START.exec(text.slice(Math.max(0, cue.index - 68), cue.index))?.[0] ?? '';
      const name = /^identified by/i.test(cue[0]) ? 'password' : (lead + cue[0]).replace(/^-+/, '');
      if (name.startsWith('[') || !isSecretKind(kindOf(name))) break;
      const start = join.lastIndex - written.length;
      const spaced =
        /^\W{0,3}[ \t](?:is |or )?$/.test(text.slice(from, start)) && !/[=:]/.test(text.slice(from, start));
      if (quoted !== undefined || !EXPRESSION.test(bare.replace(/[,;]$/, '')))
        yield { name, value: quoted ?? trimmed(bare), start, bare: quoted === undefined, spaced };
      break;
    }
  }
}

function isSecret({ name, value, bare, spaced }: Omit<Assignment, 'start'>, before: string): boolean {
  const kind = kindOf(name);
  // Prose and minified code put all kinds of things after such a word.
  if (bare && /[^\w+/=.~-]/.test(value) && ((spaced && kind !== 'password') || /[,(){}|]$/.test(before))) return false;
  if (kind === 'password') return looksGenerated(value) || (!spaced && looksChosen(value) && !CUE.test(value));
  // Nearly every `key` is a map's.
  if (/^(?:\w+\.)?[kK]eys?\d*$/.test(name) && (spaced || value.length < 20 || /(?:gpg|pgp|public) $/i.test(before)))
    return false;
  return value.length >= (kind === 'key' || spaced ? 12 : 10) && looksGenerated(value);
}

const IN_URL = /:\/\/[^\s:/"'`]{0,100}:(?:([^\s/"'`]{1,200})|(?!\d*\/|\d+[?#])([^\s@"'`]{1,200}))@(?=[\w[$%{/])/g;
const IN_EXAMPLE = /^[[<{(]*[a-z_-]*(?:pass(?:word|phrase)?|pwd|token|secret|key)[\]>})]*$/i;
/** Forms in which the place tells that a value is secret. */
const IN_LINE = pattern(
  'g',
  either(
    // Go's MySQL driver, curl, the MySQL clients, `.pgpass`, and a token as a URL's user.
    /:([^\s:"'`]{6,200})@(?:tcp|unix)\(/,
    /\bcurl .{0,200}?(?:-u|--user)[ =]?["']?[\w.@-]*:([^\s"']{6,200})/,
    /\b(?:mysql|mariadb)\w* .{0,200}?(?<= )-p["']?([^\s"']{6,200})/,
    /:5432:[^\s:]+:[^\s:]+:(\S{6,200})/,
    /https:\/\/([\w-]{20,200})@/,
    // Oracle, PowerShell, Azure's signed URLs, a session's cookie, and a list of arguments in YAML.
    /jdbc:oracle:\w+:\w+\/([^\s@"']{6,200})@/,
    /ConvertTo-SecureString (?:-String )?["']([^\s"']{6,200})/,
    /[?&;]sig=([\w%+/=-]{12,200})/,
    /(?:[sS]ess(?:ion)?(?:_?[iI]d)?|SESS(?:ION)?(?:ID)?|\bsid)=(?<=[Cc]ookie: .{1,1000})([^\s;"']{12,2000})/,
    pattern('', /- ["']?--[\w-]{0,40}(?:password|secret|token|key)["']?/, NEXT_LINE, /- ["']?([^\s"']{6,200})/),
  ),
);

function* captured(text: string, expression: RegExp): Generator<Found> {
  for (const match of text.matchAll(expression)) {
    const value = match.slice(1).find(Boolean) ?? '';
    if (isMaskable(value)) yield { name: 'password', value, start: match.index + match[0].lastIndexOf(value) };
  }
}

export const urlPasswords = (text: string): Found[] => (text.includes('://') ? [...captured(text, IN_URL)] : []);

export const LINE_CUE =
  /@(?:tcp|unix)\(|curl |mysql|mariadb|:5432:|https:\/\/[\w-]{20}|:oracle:|-SecureString|sig=|ookie: |- ["']?--/;

/** The columns of a table whose first line names them. */
function* columns(text: string): Generator<Found> {
  const [header, separator] = /^(?:1\t)?"?[\w .-]{1,40}"?([,;\t])[\w ",;\t.-]{1,500}\r?\n/.exec(text) ?? [];
  if (!header || !separator || !CUE.test(header)) return;
  const cell = new RegExp(`(?:^\\d+\\t|^|${separator}) *(?:"((?:[^"\\n]|"")*)"|([^${separator}\\r\\n]*))`, 'gm');
  const names = [...header.trim().matchAll(cell)].map((found) => found[1] ?? found[2] ?? '');
  const wanted = [...names.entries()].filter(
    ([, name]) => /^\S+(?: \S+){0,2}$/.test(name) && isSecretKind(kindOf(name)),
  );
  for (const line of wanted.length ? text.matchAll(/(?<=\n).+/g) : []) {
    const cells = [...line[0].matchAll(cell)];
    for (const [column, name] of wanted) {
      const found = cells[column];
      const value = found?.[1] ?? found?.[2] ?? '';
      if (found && isSecret({ name, value, bare: false, spaced: false }, ''))
        yield { name, value, start: line.index + found.index + found[0].lastIndexOf(value) };
    }
  }
}

/** The values that their name and their looks give away together, and the passwords in URLs and command lines. */
export function findAssigned(text: string): Found[] {
  const found: Found[] = [...urlPasswords(text).filter(({ value }) => !IN_EXAMPLE.test(value)), ...columns(text)];
  for (const one of assignments(text)) {
    const named = text.lastIndexOf(one.name, one.start - one.name.length);
    if (isSecret(one, text.slice(Math.max(0, named - 7), named))) found.push(one);
  }
  if (LINE_CUE.test(text))
    for (const one of captured(text, IN_LINE)) if (looksGenerated(one.value) || looksChosen(one.value)) found.push(one);
  return found;
}
