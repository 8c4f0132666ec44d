export { filesUnder } from './files-under.ts';
export { findOrigins, type Origin, type Places } from './origins.ts';
