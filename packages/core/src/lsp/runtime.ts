export { lspTool } from './tool.ts';
export { ErrorWatcher } from './watcher.ts';
