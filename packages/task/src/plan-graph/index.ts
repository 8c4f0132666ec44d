export { inferDependencies } from './files.ts';
export { graphProblems, PlanGraph } from './graph.ts';
export { toMermaid } from './mermaid.ts';
export { type NodeOutcome, runGraph, simulate } from './scheduler.ts';
