export { toMarkdown } from './markdown.ts';
export { timeOf } from './picker.ts';
