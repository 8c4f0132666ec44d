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

/** A graph in place of the one that runs. The `reopened` nodes have ended, if they had started, and start again. */
export interface Revision<Node extends GraphNode> {
  graph: PlanGraph<Node>;
  reopened: string[];
}

export interface GraphRun<Node extends GraphNode> {
  maxParallel: number;
  alreadyDone: string[];
  run(node: Node): Promise<NodeOutcome>;
  skip(node: Node, failed: Node): void;
  /** While a revision `isDue`, nothing starts and the run does not end. `due` resolves when it may have become so. */
  revisions?: { isDue(): boolean; due(): Promise<void>; make(): Promise<Revision<Node> | undefined> };
}

/** Starts each node the moment that its dependencies are done and a place is free, the critical path first. */
export async function runGraph<Node extends GraphNode>(
  first: PlanGraph<Node>,
  { maxParallel, alreadyDone, run, skip, revisions }: GraphRun<Node>,
): Promise<void> {
  let graph = first;
  const done = new Set(alreadyDone);
  const started = new Set(alreadyDone);
  const failed = new Map<string, Node>();
  const running = new Map<string, Promise<readonly [Node, NodeOutcome]>>();
  try {
    while (true) {
      while (revisions?.isDue()) {
        const revision = await revisions.make();
        graph = revision?.graph ?? graph;
        for (const id of revision?.reopened ?? []) for (const known of [started, failed, running]) known.delete(id);
      }
      for (const node of failed.values()) {
        for (const dependent of graph.order.filter(({ id }) => !started.has(id) && graph.waitsFor(id, node.id))) {
          started.add(dependent.id);
          skip(dependent, node);
        }
      }
      for (const node of nextToStart(graph, started, done, maxParallel - running.size)) {
        started.add(node.id);
        running.set(
          node.id,
          run(node).then((outcome) => [node, outcome] as const),
        );
      }
      if (!running.size) return;
      const ended = await Promise.race([...running.values(), ...(revisions ? [revisions.due()] : [])]);
      if (!ended) continue;
      const [node, outcome] = ended;
      running.delete(node.id);
      if (outcome === 'done') done.add(node.id);
      if (outcome === 'failed') failed.set(node.id, node);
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
