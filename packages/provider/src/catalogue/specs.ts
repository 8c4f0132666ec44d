import type { Effort, ModelInfo } from '@tongs/foundation';
import type { Settings } from '@tongs/foundation/settings';
import { models } from './models.json';
import type { Price } from './price.ts';
import { ASSUMED, type Protocol } from './vendors.ts';

/** What is known of a model. */
export interface ModelSpec {
  contextWindow?: number;
  maxOutput?: number;
  /** The user's own `maxOutput`. */
  chosenOutput?: number;
  takesImages?: boolean;
  price?: Price;
  /** The levels that it takes, weakest first. Empty if it does not reason. */
  efforts?: Effort[];
  /** It takes a number of thinking tokens in place of a level. */
  thinksByBudget?: boolean;
  /** Its signatures cover all that came before them. */
  bindsThinking?: boolean;
}

const MOST_RESERVED = 64_000;
const USUAL_RESERVE = 8192;

const FAMILIES: [RegExp, ModelInfo['family']][] = [
  [/claude/i, 'claude'],
  [/gpt-|codex/i, 'openai'],
  [/gemini|gemma/i, 'gemini'],
];

const CATALOGUE = models as Record<string, ModelSpec>;

export const cataloguedNames = (overrides: Settings['models']): string[] => Object.keys({ ...CATALOGUE, ...overrides });

/** How resellers name the catalogue's models. */
const RESOLD: [RegExp, string][] = [
  [/^(?:anthropic |chat openrouter\/).*?claude-([a-z]+-\d{1,2})(?:[-.](\d{1,2}))?(?!\d).*/, 'anthropic/claude-$1-$2'],
  [/^\w+ (?:azure|openrouter\/openai)\//, 'openai/'],
  [/^\w+ (?:vertex|openrouter\/google)\//, 'gemini/'],
  [/^\w+ openrouter\/x-ai\//, 'xai/'],
  [/^\w+ openrouter\/mistralai\//, 'mistral/'],
  [/^\w+ openrouter\/deepseek\//, 'deepseek/'],
];

function resold(name: string, protocol: Protocol): ModelSpec | undefined {
  const subject = `${protocol} ${name}`;
  const row = RESOLD.find(([pattern]) => pattern.test(subject));
  return row && CATALOGUE[subject.replace(...row).replace(/-$/, '')];
}

export const specOf = (name: string, protocol: Protocol, overrides: Settings['models']): ModelSpec => ({
  ...(CATALOGUE[name] ?? resold(name, protocol)),
  ...overrides?.[name],
  chosenOutput: overrides?.[name]?.maxOutput,
});

export function modelInfo(provider: string, id: string, protocol: Protocol, spec: ModelSpec): ModelInfo {
  const contextWindow = spec.contextWindow ?? ASSUMED[protocol].contextWindow;
  // A quarter of a small window, and an eighth of a large one.
  const share = Math.min(contextWindow / 4, Math.max(USUAL_RESERVE, contextWindow / 8));
  const usual = Math.min(spec.maxOutput ?? MOST_RESERVED, MOST_RESERVED, share);
  return {
    name: `${provider}/${id}`,
    provider,
    id,
    family: FAMILIES.find(([pattern]) => pattern.test(id))?.[1] ?? ASSUMED[protocol].family,
    contextWindow,
    maxOutput: Math.floor(Math.min(spec.chosenOutput ?? usual, contextWindow / 2)),
    priceStep: spec.price?.above?.tokens,
    takesImages: spec.takesImages ?? true,
  };
}
