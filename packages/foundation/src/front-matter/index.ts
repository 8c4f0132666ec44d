export { parseFrontMatter, splitItems } from './front-matter.ts';
