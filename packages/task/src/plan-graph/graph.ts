export interface GraphNode {
  id: string;
  dependsOn: string[];
  /** Higher goes first, between nodes that hold up the end equally. */
  priority: number;
  seconds: number;
}

type Linked = Pick<GraphNode, 'id' | 'dependsOn'>;

/** Repeated ids, unknown dependencies and circles, each by name. A `PlanGraph` needs none of them. */
export function graphProblems(nodes: Linked[]): string[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const problems = new Set<string>();
  for (const node of nodes) {
    if (byId.get(node.id) !== node) problems.add(`Two steps have the id "${node.id}".`);
    for (const id of node.dependsOn)
      if (!byId.has(id)) problems.add(`"${node.id}" depends on "${id}", which is no step.`);
  }
  const cleared = new Set<string>();
  const visit = (id: string, path: string[]): void => {
    if (path.includes(id)) problems.add(`Circular dependency: ${[...path.slice(path.indexOf(id)), id].join(' -> ')}.`);
    else if (!cleared.has(id)) {
      for (const next of byId.get(id)?.dependsOn ?? []) visit(next, [...path, id]);
      cleared.add(id);
    }
  };
  for (const { id } of nodes) visit(id, []);
  return [...problems];
}

/** All that follows from the dependencies. */
export class PlanGraph<Node extends GraphNode = GraphNode> {
  /** Every node comes after its dependencies. */
  readonly order: Node[];
  /** The nodes of a group depend only on earlier groups, so they can run together. */
  readonly groups: Node[][] = [];
  readonly #ancestors = new Map<string, Set<string>>();
  /** The seconds from a node's start to the end, at best. */
  readonly #remaining = new Map<string, number>();

  constructor(nodes: Node[]) {
    for (let left = nodes; left.length; left = left.filter(({ id }) => !this.#ancestors.has(id))) {
      const group = left.filter((node) => node.dependsOn.every((id) => this.#ancestors.has(id)));
      if (!group.length) throw new Error(graphProblems(nodes).join(' '));
      this.groups.push(group);
      for (const { id, dependsOn } of group) {
        this.#ancestors.set(id, new Set(dependsOn.flatMap((other) => [other, ...(this.#ancestors.get(other) ?? [])])));
      }
    }
    this.order = this.groups.flat();
    for (const node of this.order.toReversed()) {
      const after = this.#dependents(node).map((next) => this.#remainingOf(next));
      this.#remaining.set(node.id, node.seconds + Math.max(0, ...after));
    }
  }

  /** The chain that takes longest, and so sets the time of the whole. */
  get criticalPath(): Node[] {
    const path: Node[] = [];
    for (
      let [node] = this.mostUrgentFirst(this.groups[0] ?? []);
      node;
      [node] = this.mostUrgentFirst(this.#dependents(node))
    ) {
      path.push(node);
    }
    return path;
  }

  /** Directly or through others. */
  waitsFor(id: string, other: string): boolean {
    return this.#ancestors.get(id)?.has(other) ?? false;
  }

  mayOverlap(a: string, b: string): boolean {
    return a !== b && !this.waitsFor(a, b) && !this.waitsFor(b, a);
  }

  mostUrgentFirst(nodes: Node[]): Node[] {
    return nodes.toSorted((a, b) => this.#remainingOf(b) - this.#remainingOf(a) || b.priority - a.priority);
  }

  #remainingOf(node: Node): number {
    return this.#remaining.get(node.id) ?? 0;
  }

  #dependents({ id }: Node): Node[] {
    return this.order.filter((node) => node.dependsOn.includes(id));
  }
}
