export { deferredTaskTools } from './deferred.ts';
export { bashTool } from './tool.ts';
