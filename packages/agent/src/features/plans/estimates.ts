import type { Usage } from '@tongs/foundation';
import type { Step } from './plan.ts';
import type { Taxonomy } from './taxonomy.ts';

const MAX_SAMPLES = 50;
/** Against a step of another size, whose figures have to be scaled. */
const SAME_SIZE_WEIGHT = 4;

/** What a finished step took. */
export interface Sample {
  model: string;
  size: Step['size'];
  seconds: number;
  costUsd?: number;
}

export interface Experience {
  taxonomy: Taxonomy;
  /** Newest first. */
  samples: Sample[];
  /** Undefined when the price is unknown. */
  costOf(model: string, usage: Usage): number | undefined;
}

function listPrice(model: string, size: Step['size'], { taxonomy, costOf }: Experience): number | undefined {
  const { input, cached, output } = taxonomy.sizes[size];
  // Priced apart: a step's cache reads are many requests, and no single one reaches a price step.
  const [fresh, perCached = 0] = [
    { input, output, cacheRead: 0 },
    { input: 0, output: 0, cacheRead: 1 },
  ].map((usage) => costOf(model, { ...usage, cacheWrite: 0 }));
  return fresh === undefined ? undefined : fresh + cached * perCached;
}

/** From the model's latest steps in this project. Without any, from the taxonomy's figures. */
export function estimate(
  model: string,
  size: Step['size'],
  experience: Experience,
): Pick<Step, 'seconds' | 'costUsd' | 'runs'> {
  const { sizes } = experience.taxonomy;
  const samples = experience.samples.filter((sample) => sample.model === model).slice(0, MAX_SAMPLES);
  const valuesOf = (figure: 'seconds' | 'costUsd'): number[] =>
    samples.flatMap(({ [figure]: value, size: other }) => {
      if (value === undefined) return [];
      if (other === size) return Array<number>(SAME_SIZE_WEIGHT).fill(value);
      return sizes[other].seconds ? (value * sizes[size].seconds) / sizes[other].seconds : [];
    });
  // Costs add up, so they take the mean. A time may include a night's wait for an answer, so it takes the median.
  const costs = valuesOf('costUsd');
  const times = valuesOf('seconds').sort((a, b) => a - b);
  return {
    seconds: times[times.length >> 1] ?? sizes[size].seconds,
    costUsd: costs.length
      ? costs.reduce((sum, cost) => sum + cost) / costs.length
      : (listPrice(model, size, experience) ?? null),
    runs: samples.length,
  };
}
