export { findReferences, type Reference, resolvePath, shownPath } from './references.ts';
