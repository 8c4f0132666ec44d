export { sandboxWorks, trySandbox } from './backend.ts';
export { gitStandIns } from './git-stand-ins.ts';
export { Sandbox } from './sandbox.ts';
