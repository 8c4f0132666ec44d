export { type ProgramResult, runProgram } from './run.ts';
