export { fileTools, printedFilesHook } from './tools.ts';
