export { sandboxWorks, trySandbox } from './backend.ts';
export { Sandbox } from './sandbox.ts';
