import type { MarkedToken, Token } from 'marked';
import { bold, colour, italic, type Paint, strike, underline } from '../../terminal/style.ts';

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ' };
const PYTHON_NAME =
  /^__(init|new|del|main|name|file|doc|all|dict|class|slots|str|repr|call|len|iter|next|eq|hash|enter|exit|future|version|pycache|proto|tests|mocks|[gs]et(attr|item)?)__$/;

/** `x**2 + y**2`, `*.js,*.ts`, `f[i](x)` and `__init__.py` are often written without backticks. */
function isCode({ type, raw }: MarkedToken, before = '', after = ''): boolean {
  if (type === 'del') return !raw.startsWith('~~');
  if (type === 'link') return raw.startsWith('[') && /[\w\]]$/.test(before);
  if (type !== 'strong' && type !== 'em') return false;
  if (raw.startsWith('_')) return PYTHON_NAME.test(raw) || (/^\w+$/.test(raw) && /^(\(|\.\w)/.test(after));
  return /[\w)\]/]$/.test(before) || /^\*[./]|^\*\*\/\S*\/\*\*$/.test(raw);
}

/** Styles a block's text. A link shows its address, so that its words cannot hide where it leads. */
export function renderInline(tokens: Token[], paintCode: Paint = colour.accent): string {
  const render = (token: MarkedToken, index: number): string => {
    if (isCode(token, tokens[index - 1]?.raw, tokens[index + 1]?.raw)) return token.raw;
    // Each line carries its own style, since rows are drawn one by one.
    const inner = (paint: Paint): string =>
      renderInline(('tokens' in token && token.tokens) || [], paintCode)
        .split('\n')
        .map(paint)
        .join('\n');
    switch (token.type) {
      case 'strong':
        return inner(bold);
      case 'em':
        return inner(italic);
      case 'del':
        return inner(strike);
      case 'codespan':
        return paintCode(token.text);
      case 'link':
      case 'image':
        if (!token.raw.includes('](') || token.text === token.href) return underline(token.text);
        return `${inner(underline)} ${colour.muted(`(${token.href})`)}`;
      case 'br':
        return '\n';
      case 'html':
        return /^<br ?\/?>$/i.test(token.raw) ? '\n' : token.raw;
      case 'escape':
        return token.text;
      case 'checkbox':
        return '';
      default:
        return (
          token.raw
            .replace(/&(amp|lt|gt|quot|nbsp);/g, (whole, name: string) => ENTITIES[name] ?? whole)
            // CommonMark closes no emphasis between Chinese or Japanese punctuation and a letter.
            .replace(/\*\*([^*\n]+[\u3001-\u303f\uff01-\uff65])\*\*/g, (_, words: string) => bold(words))
        );
    }
  };
  return (tokens as MarkedToken[]).map(render).join('');
}
