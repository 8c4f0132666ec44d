import { setImmediate } from 'node:timers/promises';
import { type Plugin, streamHtmlToMarkdown } from '@mdream/js/core';
import { clutterFilter } from './clutter.ts';

const MAX_HTML_CHARACTERS = 3_000_000;
/** A few milliseconds of work. Keys and the screen get their turn between two slices. */
const SLICE_CHARACTERS = 8000;
/** A list of links into the page itself, which only repeats its headings. */
const CONTENTS = /^(?:#+ (?:table of )?contents\n+)?(?:[ \t]*(?:-|\d+\.) \[.{0,300}\]\(#[^)\n]*\)\n+){3,}/gim;
/** What is left of a linked picture. In code, the same marks start a lambda. */
const EMPTY_LINK = /\[\]\(https?:[^)\s]{1,500}\) ?/g;
/** Markdown has no form for these, and they would stay as tags. */
const PLAIN_TAGS = { dl: 'div', dt: 'p', dd: 'div', details: 'div', summary: 'p', address: 'p', u: 'span', tt: 'code' };

/** A page's main content. It runs no script and loads nothing else. */
export async function mainContent(html: string, url: URL, signal: AbortSignal): Promise<string> {
  const markup = withoutScripts(html).replace(/<pre[\s>].*?(?:<\/pre>|$)/gis, plainListing);
  const kept = withoutLayoutTables(markup.slice(0, MAX_HTML_CHARACTERS));
  const convert = (page: string, ...hooks: Plugin[]) => toMarkdown(page, [...hooks, absoluteLinks(url)], signal);
  // A page may mark as its main content an element that only a script fills.
  const content = (await convert(kept, clutterFilter(kept))) || (await convert(kept, clutterFilter()));
  const title = /^# /m.test(content) ? '' : await convert(kept.match(/<title>([^<]{1,300})</i)?.[1] ?? '');
  return [
    title && `# ${title}`,
    content || '[The page has no text. It may need JavaScript.]',
    markup.length > MAX_HTML_CHARACTERS && '[The rest of the page is over the limit of 3 MB of HTML.]',
  ]
    .filter(Boolean)
    .join('\n\n');
}

async function toMarkdown(html: string, hooks: Plugin[], signal: AbortSignal): Promise<string> {
  let at = 0;
  const slices = new ReadableStream<string>({
    async pull(controller) {
      await setImmediate(undefined, { signal });
      if (at >= html.length) return controller.close();
      // The parser would read an unfinished text or tag again with every slice.
      const tag = html.indexOf('<', at + SLICE_CHARACTERS);
      const end = (tag >= 0 && html.indexOf('>', tag) + 1) || html.length;
      controller.enqueue(html.slice(at, end));
      at = end;
    },
  });
  let markdown = '';
  for await (const text of streamHtmlToMarkdown(slices, { hooks, plugins: { tagOverrides: PLAIN_TAGS } }))
    markdown += text;
  return markdown.replace(CONTENTS, '').replace(EMPTY_LINK, '').trim();
}

const absoluteLinks = (url: URL): Plugin => ({
  processAttributes({ attributes }) {
    const { href } = attributes;
    if (href && !href.startsWith('#') && URL.canParse(href, url.href)) attributes.href = new URL(href, url).href;
    if (href) delete attributes.title;
  },
});

const withoutScripts = (html: string): string =>
  html.replace(/<!--.*?(?:-->|$)|<(script|style)[\s>].*?(?:<\/\1\s*>|$)/gis, '');

const plainListing = (listing: string): string =>
  listing
    // The converter drops white space at the end of an inline element, where highlighters put the line ends.
    .replace(/<\/?(?:span|a|input)(?:\s[^<>]*)?>/gi, '')
    // Variants of one example, as tabs hold them, would run together on one line.
    .replace(/<\/code>\s*(?=<code class="language-)/g, '</code></pre><pre>');

/** A Markdown cell is one line, so a table around headings, code or other tables becomes plain blocks. */
function withoutLayoutTables(html: string): string {
  return html
    .split(/(?=<table[\s>])|(?<=<\/table>)/i)
    .map((piece) => {
      const isData = /^<table/i.test(piece) && /<\/table>$/i.test(piece) && !/<(?:pre|h[1-6])[\s>]/i.test(piece);
      return isData ? piece : piece.replace(/<(\/?)t(?:able|head|body|foot|r|d|h)(?=[\s>])/gi, '<$1div');
    })
    .join('');
}
