import { bold, colour, italic, type Paint, strike, underline } from '../../terminal/style.ts';

const SPAN = new RegExp(
  [
    /\\(?<escaped>[\\`*_~[\]|#<>])/,
    /(?<ticks>`+)(?<code>.+?)\k<ticks>(?!`)/,
    /!?\[(?<label>[^[\]]+)\]\((?<target>[^\s()]+(?:\([^\s()]*\)[^\s()]*)?)\)/,
    /(?<url>https?:\/\/[^\s*`<>]+)/,
    /\*\*(?<strong>[^\s].*?(?<!\s))\*\*(?!\*)/,
    /(?<![\w*])\*(?<stress>[^\s*](?:[^*]|\*\*[^*]+\*\*)*?(?<!\s))\*(?![\w*])/,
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
    if (span.strong) return bold(inner(span.strong));
    if (span.struck) return strike(inner(span.struck));
    if (span.label && span.label === span.target) return underline(span.label);
    if (span.label) return `${underline(inner(span.label))} ${colour.muted(`(${span.target})`)}`;
    const stressed = span.stress ?? span.underscored;
    return stressed ? italic(inner(stressed)) : (span.escaped ?? whole);
  });
}
