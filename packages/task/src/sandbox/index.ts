export { trySandbox } from './backend.ts';
export type { Blocked } from './blocked.ts';
export { sandboxCure } from './cure.ts';
export { GitPart } from './git/part.ts';
export type { OpenPart } from './part.ts';
export { Sandbox } from './sandbox.ts';
