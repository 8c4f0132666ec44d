export { documentsOf } from './documents.ts';
export { Library } from './library.ts';
export { LayoutPrompter } from './prompter.ts';
