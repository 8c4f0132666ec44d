export { adaptHooks } from './adapter.ts';
export { collectHooks, hooksOfFile } from './config.ts';
export { HookDispatcher } from './dispatcher.ts';
export { observe } from './observer.ts';
export { viewOf } from './tool-views.ts';
