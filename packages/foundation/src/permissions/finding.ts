import type { Risk } from '../contracts/guards.ts';
import { shortened } from '../text/index.ts';
import type { Rule } from './rule.ts';

/** A rule that would allow something from now on. Without a label, it is not offered to the person. */
export interface Offer {
  rule: string;
  label?: string;
}

/** What the rules and the protections say about one part of a call: a path, a simple command, a host. */
export interface Finding {
  /** In words, such as `` `rm a` `` or `writing a`. */
  subject: string;
  /** Its column in the table of modes. */
  kind: 'read' | 'edit' | 'command' | 'remote';
  risk: Risk;
  readOnly: boolean;
  /** The deny or ask rule that matches. */
  restricted?: Rule;
  /** A deny or ask rule that may match, for all that can be told beforehand. */
  suspected?: Rule;
  /** The same, for a file that is out of reach in the sandbox. */
  suspectedOutside?: Rule;
  /** A sentence that says why it is forbidden, dangerous or protected. */
  guard?: string;
  /** The `guard` does not hold in `auto`, if the command is confined. */
  undoable?: boolean;
  /** Only a rule that names it specifically counts if it has a `guard`. */
  allowed?: Rule;
  /** The rule that lets it leave the sandbox. */
  released?: Rule;
  /** Why it must not run unasked outside the sandbox. It is worked out only if the sandbox is not used. */
  exposure?(): string | undefined;
  /** It cannot work in the sandbox. */
  needsHost?: boolean;
  /** A sentence that says why, where the command does not show it. */
  whyHost?: string;
  /** The path that the sandbox must show, if the call runs. */
  shows?: string;
  offer?: Offer;
  releaseOffer?: Offer;
  /** Of a command line: the paths that it names or runs in. */
  named?: string[];
}

/** The deny rule among these that matches, else the ask rule. */
export const strictest = (rules: Rule[], matches: (rule: Rule) => boolean): Rule | undefined =>
  rules.find((rule) => rule.effect === 'deny' && matches(rule)) ??
  rules.find((rule) => rule.effect === 'ask' && matches(rule));

export const allowing = (rules: Rule[], matches: (rule: Rule) => boolean): Rule | undefined =>
  rules.find((rule) => rule.effect === 'allow' && matches(rule));

export const MAX_SHOWN = 120;

export const quoted = (text: string): string => `\`${shortened(text, MAX_SHOWN)}\``;
