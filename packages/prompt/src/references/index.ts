export { findReferences, type Reference, resolvePath } from './references.ts';
