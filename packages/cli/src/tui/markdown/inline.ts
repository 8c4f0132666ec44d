import { bold, colour, italic, type Paint, strike, underline } from '../../terminal/style.ts';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };

// Stricter than CommonMark, since `x**2`, `*.ts`, `f[i](x)` and `__init__` are often written without backticks.
const SPAN = new RegExp(
  [
    /\\(?<escaped>[\\`*_~[\]|#<>$])/,
    /&(?<entity>amp|lt|gt|quot|nbsp);/,
    /(?<!`)(?<ticks>`+)(?!`)(?<code>.+?)(?<!`)\k<ticks>(?!`)/,
    /(?<![\w\]])!?\[(?<label>[^[\]]+)\]\((?<target>[^\s()]+(?:\([^\s()]*\)[^\s()]*)?)(?: "[^"]*")?\)/,
    /<(?<address>https?:\/\/[^\s<>]+)>/,
    /(?<url>https?:\/\/[^\s*`<>]+)/,
    /(?<![\w)\]/])\*\*(?!\/\S*\/\*\*)(?<strong>[^\s].*?(?<!\s))\*\*(?!\*)/,
    /(?<!\w)__(?<phrase>[^\s_]+ [^_]*[^\s_])__(?!\w)/,
    /(?<![\w*)\]/])\*(?<stress>[^\s*./](?:[^*]|\*\*[^*]+\*\*)*?(?<!\s))\*(?![\w*])/,
    /(?<!\w)_(?<underscored>[^\s_](?:[^_]*[^\s_])?)_(?!\w)/,
    /~~(?<struck>[^~]+)~~/,
  ]
    .map((pattern) => pattern.source)
    .join('|'),
  'g',
);

/** Searching for an unclosed span is quadratic, and a line this long is data rather than prose. */
const MAX_LENGTH = 10_000;

/** Styles one line of Markdown. A link shows its address, so that its words cannot hide where it leads. */
export function renderInline(line: string, paintCode: Paint = colour.accent): string {
  if (line.length > MAX_LENGTH) return line;
  const inner = (text: string): string => renderInline(text, paintCode);
  return line.replace(SPAN, (whole: string, ...rest: unknown[]) => {
    const span = rest.at(-1) as Record<string, string | undefined>;
    if (span.code) return paintCode(span.code.replace(/^ (.+) $/, '$1'));
    const strong = span.strong ?? span.phrase;
    if (strong) return bold(inner(strong));
    if (span.entity) return ENTITIES[span.entity] ?? whole;
    if (span.address) return underline(span.address);
    if (span.struck) return strike(inner(span.struck));
    if (span.label && span.label === span.target) return underline(span.label);
    if (span.label) return `${underline(inner(span.label))} ${colour.muted(`(${span.target})`)}`;
    const stressed = span.stress ?? span.underscored;
    return stressed ? italic(inner(stressed)) : (span.escaped ?? whole);
  });
}
