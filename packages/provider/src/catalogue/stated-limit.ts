import type { ModelError, ModelInfo } from '@tongs/foundation';
import type { ModelSpec } from './specs.ts';

/** The prompt's size is an estimate, so a figure near it may be the server's own count. */
const PROMPT_MARGIN = 1.4;
const LEAST_OUTPUT = 1000;
const NAMES_OUTPUT = /max_?(\w+_)?tokens|output|completion/i;
const OUTPUT_CAP = /maximum allowed number of output|at most \d+ completion tokens/i;

/**
 * The limit that a refusal states, if the request passed it only by the output that it reserved.
 * Compacting cures nothing then. Servers word this in many ways, so the figures decide.
 */
export function statedLimit(
  { kind, message }: ModelError,
  { maxOutput }: ModelInfo,
  promptTokens: number,
): Pick<ModelSpec, 'contextWindow' | 'maxOutput'> | undefined {
  const figures = (message.match(/\b\d+(,\d{3})*\b/g) ?? []).map((figure) => Number(figure.replaceAll(',', '')));
  const countsOutput =
    NAMES_OUTPUT.test(message) || (kind === 'overflow' && Math.max(...figures) > maxOutput + promptTokens / 2);
  if (!countsOutput || (kind !== 'overflow' && kind !== 'bad_request')) return undefined;
  const between = (low: number, high: number): number | undefined =>
    figures.findLast((figure) => figure > low && figure < high && figure !== maxOutput);
  if (OUTPUT_CAP.test(message)) {
    const cap = between(LEAST_OUTPUT, maxOutput);
    return cap ? { maxOutput: cap } : undefined;
  }
  const contextWindow = between(promptTokens * PROMPT_MARGIN, maxOutput + promptTokens / 2);
  return contextWindow ? { contextWindow } : undefined;
}
