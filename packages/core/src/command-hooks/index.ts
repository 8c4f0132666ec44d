export { adaptHooks, notifyOf } from './adapter.ts';
export { collectHooks } from './config.ts';
export { HookDispatcher } from './dispatcher.ts';
