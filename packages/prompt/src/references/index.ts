export { findReferences, isInside, type Reference, resolvePath, shownPath } from './references.ts';
