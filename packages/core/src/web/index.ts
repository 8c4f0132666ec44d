export { type EngineChoice, searchWith } from './engines.ts';
export { WebFetcher } from './fetcher.ts';
