export { type FrontMatter, parseFrontMatter } from './front-matter.ts';
