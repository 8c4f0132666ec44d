export { type FrontMatter, parseFrontMatter, splitItems } from './front-matter.ts';
