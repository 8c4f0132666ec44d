import type { ElementNode } from '@mdream/js';
import type { Plugin } from '@mdream/js/core';

const CLUTTER_TAGS = /^(?:title|nav|footer|button|select|textarea|dialog|iframe|svg|img|picture|video|audio|canvas)$/;
const CLUTTER_ROLES = /^(?:navigation|banner|contentinfo|search|dialog|complementary)$/;
/** A whole class or id: `has-sidebar` may wrap the entire page. */
const CLUTTER_NAMES =
  /(?:^|\s)(?:(?:site|page|main|top)[-_]?)?(?:nav(?:bar|igation|header|footer)?|menu|sidebar|sphinxsidebar|footer|banner|breadcrumbs?|toc|table[-_]of[-_]contents|cookies?[-_](?:banner|notice|consent)|ads?|advert(?:isement)?|headerlink|hash-link|skip-link)(?=\s|$)/i;
/** Content has sections with ids such as `navigation`, and highlighted code has classes of any name. */
const CONTENT_TAGS = /^(?:html|body|main|article|section|h\d|pre|code|span)$/;

/** The ways in which a page marks its main content, surest first, each with its sign in the source. */
const MAIN_MARKS: [RegExp, (element: ElementNode) => boolean][] = [
  [/<main[\s>]|\srole=["']?main\b/i, ({ name, attributes }) => name === 'main' || attributes.role === 'main'],
  [/\sid=["'](?:main-?)?content["']/, ({ attributes }) => /^(?:main-?)?content$/.test(attributes.id ?? '')],
  [/<article[\s>]/i, ({ name }) => name === 'article'],
];

type Place = 'outside' | 'main' | 'clutter';

/** Skips navigation and the like, and all outside the main content, if the page's `source` marks one. */
export function clutterFilter(source = ''): Plugin {
  const isMain = MAIN_MARKS.find(([sign]) => sign.test(source))?.[1];
  const places = new WeakMap<ElementNode, Place>();
  const placeOf = (element: ElementNode | null | undefined): Place => {
    if (!element) return isMain ? 'outside' : 'main';
    let place = places.get(element);
    if (place) return place;
    place = placeOf(element.parent);
    if (place === 'outside') place = isMain?.(element) ? 'main' : place;
    else if (isClutter(element, Boolean(isMain))) place = 'clutter';
    places.set(element, place);
    return place;
  };
  return {
    beforeNodeProcess: ({ node }) => ({
      skip: placeOf('attributes' in node ? (node as ElementNode) : node.parent) !== 'main',
    }),
  };
}

function isClutter({ name, attributes, parent }: ElementNode, inMarkedMain: boolean): boolean {
  const { role = '', id = '', class: classes = '', href } = attributes;
  if (CLUTTER_TAGS.test(name) || CLUTTER_ROLES.test(role)) return true;
  // A tab that is not in front is content all the same.
  if ('hidden' in attributes && role !== 'tabpanel') return true;
  // Within the main content, these hold its title and its notes.
  if (name === 'aside' || name === 'header') return !inMarkedMain && parent?.name !== 'section';
  if (href?.startsWith('#') && /(?:^|\s)(?:mark|anchor)(?:\s|$)/.test(classes)) return true;
  return !CONTENT_TAGS.test(name) && CLUTTER_NAMES.test(name === 'a' ? classes : `${id} ${classes}`);
}
