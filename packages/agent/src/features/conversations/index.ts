export { toAtif } from './atif.ts';
export { toMarkdown } from './markdown.ts';
