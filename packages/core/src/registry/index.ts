export { mendInput, parseInput, schemaOf } from './input.ts';
export { ToolRegistry } from './registry.ts';
export { unwrap } from './search.ts';
