export { sandboxWorks, trySandbox } from './backend.ts';
export { GitPart } from './git/part.ts';
export { Sandbox } from './sandbox.ts';
