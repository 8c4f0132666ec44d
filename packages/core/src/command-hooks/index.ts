export { adaptHooks } from './adapter.ts';
export { collectHooks, hooksOfFile } from './config.ts';
export { distinct, HookDispatcher } from './dispatcher.ts';
export { executeHook } from './execute.ts';
export { observe } from './observer.ts';
export { viewOf } from './tool-views.ts';
