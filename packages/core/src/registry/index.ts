export { mendInput, parseInput } from './input.ts';
export { ToolRegistry } from './registry.ts';
