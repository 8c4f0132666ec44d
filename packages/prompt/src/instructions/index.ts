export { Instructions } from './instructions.ts';
