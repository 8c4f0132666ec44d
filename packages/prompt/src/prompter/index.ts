export { Library } from './library.ts';
export { LayoutPrompter } from './prompter.ts';
