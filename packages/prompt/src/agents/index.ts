export { DEFAULT_AGENT } from './built-in.ts';
export { findAgents, selectAgent } from './catalogue.ts';
