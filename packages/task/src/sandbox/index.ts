export { sandboxWorks } from './backend.ts';
export { Sandbox } from './sandbox.ts';
