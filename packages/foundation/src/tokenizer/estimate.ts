import type { ModelInfo } from '../contracts/model.ts';
import { countFeatures, FEATURES } from './features.ts';

export type Family = ModelInfo['family'];

/**
 * Tokens per feature, in the order of `FEATURES`: a least-squares fit to each family's public tokenizer.
 * Loading a real one would cost more time and memory than all the rest of a request.
 */
const WEIGHTS: Record<Family, number[]> = {
  claude: [1.03, 0.03, 0.19, 0.92, 0.2, 1.11, 0.03, 1.13, 0.02, 0.27, 0.57, 1.59, 1.3, 0.59],
  openai: [0.74, 0.06, 0.16, 1.47, 0.2, 0.49, 0.16, 0.88, 0.73, 0, 0.26, 0.77, 0.77, 0.38],
  gemini: [0.79, 0.05, 0.17, 1.16, 0.39, 0.72, 0.17, 1.17, 1, 0.47, 0.25, 0.7, 0.53, 0.27],
  llama: [0.75, 0.06, 0.16, 1.47, 0.2, 0.52, 0.13, 0.79, 0.8, 0, 0.31, 0.82, 0.77, 0.39],
};

const SAMPLES = 32;
const SAMPLE_LENGTH = 256;
/** The fit knows nothing of endless words, which tokenizers still split. */
const MOST_CHARACTERS_PER_TOKEN = 8;

/** Evenly spread pieces stand for a long text, so the cost does not grow with its length. */
function sampleOf(text: string): string {
  if (text.length <= SAMPLES * SAMPLE_LENGTH) return text;
  const stride = Math.floor(text.length / SAMPLES);
  return Array.from({ length: SAMPLES }, (_, i) => text.slice(i * stride, i * stride + SAMPLE_LENGTH)).join('');
}

export function estimateTokens(text: string, family: Family): number {
  if (!text) return 0;
  const sample = sampleOf(text);
  const counts = countFeatures(sample);
  const tokens = FEATURES.reduce((sum, feature, i) => sum + counts[feature] * (WEIGHTS[family][i] ?? 0), 0);
  return Math.ceil(text.length * Math.max(tokens / sample.length, 1 / MOST_CHARACTERS_PER_TOKEN));
}
