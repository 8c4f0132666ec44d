export { contextTokens, messageTokens, prefixTokens, usableWindow } from './context.ts';
export { estimateTokens } from './estimate.ts';
