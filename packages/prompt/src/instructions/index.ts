export { instructionPaths, rootInstructionPaths } from './files.ts';
export { Instructions } from './instructions.ts';
