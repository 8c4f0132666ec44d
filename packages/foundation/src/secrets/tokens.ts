// Secrets that their issuers make recognisable.
import { escapeRegExp } from '../text/index.ts';
import type { Found } from './assignments.ts';
import { shapes } from './gitleaks.json';
import { looksGenerated } from './values.ts';

interface Shape {
  name: string;
  starts: string[];
  /** The expression for what follows the start. */
  rest: string;
  flags?: string;
}

/** Those that the rule set lacks, or ties to lengths that the issuer has changed before. */
const OWN_SHAPES: Shape[] = [
  { name: 'api-key', starts: ['sk-'], rest: '(?!ecdsa-|ssh-)(?=[\\w-]{0,200}[\\dA-Z])[\\w-]{20,}' },
  { name: 'github-token', starts: ['ghp_', 'gho_', 'ghu_', 'ghs_', 'ghr_', 'github_pat_'], rest: '\\w{20,}' },
  { name: 'gitlab-token', starts: ['glpat-'], rest: '[\\w-]{20,}' },
  { name: 'aws-key', starts: ['AKIA', 'ASIA'], rest: '[A-Z\\d]{16}\\b' },
  { name: 'google-key', starts: ['AIza', 'ya29.', 'GOCSPX-'], rest: '[\\w-]{28,}' },
  { name: 'slack-token', starts: ['xoxb-', 'xoxp-', 'xoxa-', 'xoxs-', 'xapp-'], rest: '\\d[\\w-]{10,}' },
  { name: 'stripe-key', starts: ['sk_live_', 'sk_test_', 'rk_live_', 'whsec_'], rest: '[A-Za-z\\d]{16,}' },
  { name: 'token', starts: ['gsk_', 'npm_', 'hf_', 'xai-', 'dop_v1_', 'shpat_'], rest: '[A-Za-z\\d]{30,}' },
  { name: 'vault-token', starts: ['hvs.'], rest: '(?=\\w*\\d)[\\w-]{24,}' },
  { name: 'pypi-token', starts: ['pypi-AgE'], rest: '[\\w-]{30,}' },
  { name: 'sendgrid-key', starts: ['SG.'], rest: '[\\w-]{20,}\\.[\\w-]{20,}' },
  { name: 'jwt', starts: ['eyJ'], rest: '[\\w-]{8,2000}\\.eyJ[\\w-]{8,}\\.[\\w-]{16,}' },
  { name: 'webhook', starts: ['hooks.slack.com/services/', 'discord.com/api/webhooks/'], rest: '[\\w/-]{40,}' },
];

const SHAPES: Shape[] = [...OWN_SHAPES, ...shapes];
export const TOKEN_STARTS = [...new Set(SHAPES.flatMap(({ starts }) => starts))];

/** A token starts a word, or follows a colour code or an escaped line end. */
const STARTS_WORD = /^$|(?:[^A-Za-z\d]|\dm|\\n)$/;
/** The first letters alone are searched for, which is several times faster than all the starts. */
let firstLetters: RegExp | undefined;
const compiled = new Map<Shape, RegExp>();

/** Where a token may start. */
export function* tokenStarts(text: string): Generator<number> {
  firstLetters ??= new RegExp(
    [...new Set(TOKEN_STARTS.map((start) => escapeRegExp(start.slice(0, 4))))].join('|'),
    'g',
  );
  for (const { index } of text.matchAll(firstLetters))
    if (STARTS_WORD.test(text.slice(Math.max(0, index - 3), index))) yield index;
}

function tokenAt(text: string, index: number, shape: Shape): string | undefined {
  const start = shape.starts.find((one) => text.startsWith(one, index));
  if (!start) return undefined;
  const expression = compiled.get(shape) ?? new RegExp(shape.rest, `y${shape.flags ?? ''}`);
  compiled.set(shape, expression);
  expression.lastIndex = index + start.length;
  const [rest] = expression.exec(text) ?? [];
  if (!rest || /^([\w-]*[_-])?(x+|X+)$/.test(rest)) return undefined;
  // Some starts are short enough to turn up in names, and in the middle of Base64.
  const sure = OWN_SHAPES.includes(shape) || (looksGenerated(rest) && !/[+/]/.test(text[index - 1] ?? ''));
  return sure ? start + rest : undefined;
}

export function findTokens(text: string): Found[] {
  const found: Found[] = [];
  let end = 0;
  for (const start of tokenStarts(text))
    for (const shape of start < end ? [] : SHAPES) {
      const value = tokenAt(text, start, shape);
      if (!value || start + value.length <= end) continue;
      found.push({ name: shape.name, value, start });
      end = start + value.length;
    }
  return found;
}

export const KEY_START = '-----BEGIN ';

/** A private key, up to its end or to the end of a text that cuts it short. */
export const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----((?:(?!-----END ).){0,16384})(-----END )?/gs;

/** One line of a key's body, of which only the last is short. In JSON it follows the two characters `\n`. */
export const KEY_LINE =
  /(?<!\\)(?:(?=[A-Za-z]{0,200}[\d+/]|[A-Za-z]{64})[A-Za-z\d+/]{40,}={0,2}|[A-Za-z\d+/]{12,}={0,2}(?=(?:\\n|[\s\d]){1,12}$))/g;
