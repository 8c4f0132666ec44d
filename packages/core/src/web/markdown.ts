import { Defuddle } from 'defuddle/node';
import { parseHTML } from 'linkedom';

/** Extraction holds the thread for seconds a megabyte. */
const MAX_HTML_CHARACTERS = 1_500_000;
/** A list of links into the page itself, which only repeats its headings. */
const CONTENTS = /^(?:#+ (?:table of )?contents\n+)?(?:[ \t]*(?:-|\d+\.) \[.*\]\(#[^)]*\)\n){3,}\n*/gim;

/** A page's main content. It runs no script and loads nothing else. */
export async function mainContent(html: string, url: URL): Promise<string> {
  const markup = withoutCode(html);
  const kept = markup.slice(0, MAX_HTML_CHARACTERS);
  // This parser does not supply the elements that HTML lets a page leave out.
  const { document } = parseHTML(/<body[\s>]/i.test(kept) ? kept : `<html><body>${kept}</body></html>`);
  // Variants of one example, as tabs hold them, would run together on one line.
  for (const variant of document.querySelectorAll('pre > code + code')) variant.prepend('\n\n');
  // Where a page marks its main content, guessing at clutter only loses parts of it.
  const guess = !document.querySelector('main, [role="main"]');
  const { title, content } = await Defuddle(document, url.href, {
    markdown: true,
    useAsync: false,
    removeImages: true,
    removePartialSelectors: guess,
    removeLowScoring: guess,
    removeContentPatterns: false,
  });
  return [
    title && `# ${title}`,
    content.replace(CONTENTS, '').trim() || '[The page has no text. It may need JavaScript.]',
    kept.length < markup.length && '[The rest of the page is over the limit of 1.5 MB of HTML.]',
  ]
    .filter(Boolean)
    .join('\n\n');
}

const withoutCode = (html: string): string =>
  html.replace(/<!--.*?(?:-->|$)|<(script|style)[\s>].*?(?:<\/\1\s*>|$)/gis, '');
