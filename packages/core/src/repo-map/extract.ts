import { shortened } from '@tongs/foundation/text';
import type { Node, QueryMatch } from 'web-tree-sitter';
import { familyOf, type Grammar } from './grammars.ts';
import { BUILT_IN_NAMES } from './queries.ts';
import { nameId, type OutlineEntry, REACH, type Reach, type Source, type Tags } from './tags.ts';

const MAX_SIGNATURE = 160;

interface Definition {
  /** A `group` is a namespace, and an `extension` adds to a type that is defined elsewhere. */
  kind: string;
  name: Node;
  whole: Node;
  end: number;
  parent?: Definition;
  depth: number;
}

/** In the order of the text, each linked to the one around it. */
function definitionsIn(matches: QueryMatch[]): Definition[] {
  const definitions: Definition[] = [];
  for (const { captures } of matches) {
    const name = captures.find((capture) => capture.name === 'name');
    const whole = name && captures.find((capture) => capture !== name);
    if (whole)
      definitions.push({ kind: whole.name, name: name.node, whole: whole.node, end: whole.node.endIndex, depth: 0 });
  }
  definitions.sort((a, b) => a.whole.startIndex - b.whole.startIndex || b.end - a.end);
  let open: Definition | undefined;
  for (const definition of definitions) {
    while (open && open.end <= definition.whole.startIndex) open = open.parent;
    Object.assign(definition, { parent: open, depth: open ? open.depth + 1 : 0 });
    open = definition;
  }
  // `const x = require(…)` is an import.
  return definitions.filter(({ kind, whole }) => kind !== 'value' || !/^\S+ = require\(/.test(whole.text));
}

/** The text of a name's line that stands before it. */
const leadOf = (name: Node, text: string): string =>
  text.slice(name.startIndex - Math.min(name.startPosition.column, MAX_SIGNATURE), name.startIndex);

/** Judges by the words before a name, which is close enough for a ranking. */
function privacyTest({ grammar, text }: Source): (lead: string, name: string, isMember: boolean) => boolean {
  switch (familyOf(grammar)) {
    case 'typescript': {
      const marksExports = /^export (?!default \w+;|[{*=]|type [{*])/m.test(text);
      return (lead, name, isMember) =>
        isMember ? name.startsWith('#') || lead.includes('private ') : marksExports && !lead.includes('export ');
    }
    case 'python':
      return (_, name) => name.startsWith('_');
    case 'rust':
      return (lead, _, isMember) => !isMember && !/\bpub\b|macro_rules/.test(lead);
    case 'java':
      return (lead) => lead.includes('private ');
    case 'cpp':
      return (lead, _, isMember) => !isMember && /\bstatic (?!inline)/.test(lead);
    default:
      return () => false;
  }
}

export function tagsOf(matches: QueryMatch[], source: Source): Tags {
  const isPrivate = privacyTest(source);
  const defined = new Map<string, { reach: Reach; lines: number }>();
  for (const { kind, name, whole, parent } of definitionsIn(matches)) {
    const isLocal = parent?.kind === 'function' || parent?.kind === 'member';
    const parts = name.text.split('::');
    const plain = parts.at(-1) ?? '';
    if (isLocal || kind === 'group' || kind === 'extension' || /\s|^(?:constructor|exports|__\w+__)$/.test(plain))
      continue;
    const isMember = kind === 'member' || parts.length > 1 || (kind !== 'type' && !!parent && parent.kind !== 'group');
    const open = isMember ? REACH.member : REACH.public;
    const reach = isPrivate(leadOf(name, source.text), plain, isMember) ? REACH.private : open;
    const lines = whole.endPosition.row - whole.startPosition.row + 1;
    if (reach <= (defined.get(plain)?.reach ?? REACH.private)) defined.set(plain, { reach, lines });
  }

  const references = { use: new Set<string>(), access: new Set<string>() };
  for (const { captures } of matches) {
    const [first] = captures;
    if (first?.name === 'use' || first?.name === 'access') references[first.name].add(first.node.text);
  }
  const foreign = (names: Set<string>): number[] =>
    idsOf(
      [...names].filter((name) => !defined.has(name)),
      source.grammar,
    );
  for (const name of BUILT_IN_NAMES[familyOf(source.grammar)] ?? []) references.use.delete(name);
  return {
    names: [...defined.keys()].join(' '),
    defined: idsOf([...defined.keys()], source.grammar),
    reach: Array.from(defined.values(), ({ reach }) => reach),
    lines: Array.from(defined.values(), ({ lines }) => lines),
    used: foreign(references.use),
    accessed: foreign(references.access),
  };
}

const idsOf = (names: string[], grammar: Grammar): number[] => names.map((name) => nameId(name, grammar));

export function outlineOf(matches: QueryMatch[], { text }: Source): OutlineEntry[] {
  return definitionsIn(matches).map(({ name, whole, depth }) => {
    const body = (whole.childForFieldName('value') ?? whole.childForFieldName('right') ?? whole).childForFieldName(
      'body',
    );
    const rest = text.slice(
      name.startIndex,
      body && body.startIndex > name.startIndex ? body.startIndex : whole.endIndex,
    );
    const signature = (leadOf(name, text) + (body ? rest : (rest.split('\n', 1)[0] ?? '')))
      .replace(/\s+/g, ' ')
      .replace(/(?<=\() |,? (?=\))|\s*(?:=>|[{:;=])?\s*$/g, '')
      .trim();
    return {
      line: whole.startPosition.row + 1,
      // A macro's node takes in the line end after it.
      endLine: whole.endPosition.row + (whole.endPosition.column ? 1 : 0),
      depth,
      signature: shortened(signature, MAX_SIGNATURE),
    };
  });
}
