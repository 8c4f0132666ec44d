export { imageTypeOf } from './sniff.ts';
export { fileTools } from './tools.ts';
