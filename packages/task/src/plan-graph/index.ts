export { coveredBy, inferDependencies } from './files.ts';
export { graphProblems, PlanGraph } from './graph.ts';
export { toMermaid } from './mermaid.ts';
export { type NodeOutcome, type Revision, runGraph, simulate } from './scheduler.ts';
