import type { GraphNode, PlanGraph } from './graph.ts';

/** A `held` node neither succeeded nor failed: it and its dependents are left for a later run. */
export type NodeOutcome = 'done' | 'failed' | 'held';

function nextToStart<Node extends GraphNode>(
  graph: PlanGraph<Node>,
  started: Set<string>,
  done: Set<string>,
  room: number,
): Node[] {
  const ready = graph.order.filter((node) => !started.has(node.id) && node.dependsOn.every((id) => done.has(id)));
  return graph.mostUrgentFirst(ready).slice(0, room);
}

export interface GraphRun<Node> {
  maxParallel: number;
  alreadyDone: string[];
  run(node: Node): Promise<NodeOutcome>;
  skip(node: Node, failed: Node): void;
}

/** Starts each node the moment that its dependencies are done and a place is free, the critical path first. */
export async function runGraph<Node extends GraphNode>(
  graph: PlanGraph<Node>,
  { maxParallel, alreadyDone, run, skip }: GraphRun<Node>,
): Promise<void> {
  const done = new Set(alreadyDone);
  const started = new Set(alreadyDone);
  const running = new Map<string, Promise<readonly [Node, NodeOutcome]>>();
  try {
    while (true) {
      for (const node of nextToStart(graph, started, done, maxParallel - running.size)) {
        started.add(node.id);
        running.set(
          node.id,
          run(node).then((outcome) => [node, outcome] as const),
        );
      }
      if (!running.size) return;
      const [node, outcome] = await Promise.race(running.values());
      running.delete(node.id);
      if (outcome === 'done') done.add(node.id);
      if (outcome !== 'failed') continue;
      for (const dependent of graph.order.filter(({ id }) => !started.has(id) && graph.waitsFor(id, node.id))) {
        started.add(dependent.id);
        skip(dependent, node);
      }
    }
  } finally {
    await Promise.allSettled(running.values());
  }
}

/** When each node would start, in seconds, if all took as long as estimated. */
export function simulate(graph: PlanGraph, maxParallel: number): { starts: Map<string, number>; seconds: number } {
  const starts = new Map<string, number>();
  const done = new Set<string>();
  let running: { id: string; end: number }[] = [];
  for (let now = 0; ; ) {
    for (const { id, seconds } of nextToStart(graph, new Set(starts.keys()), done, maxParallel - running.length)) {
      starts.set(id, now);
      running.push({ id, end: now + seconds });
    }
    if (!running.length) return { starts, seconds: now };
    now = Math.min(...running.map(({ end }) => end));
    for (const { id, end } of running) if (end === now) done.add(id);
    running = running.filter(({ id }) => !done.has(id));
  }
}
