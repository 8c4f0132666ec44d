import type { GraphNode, PlanGraph } from './graph.ts';

/** Mermaid reads entity codes, so that a title stays text. */
const escaped = (text: string): string => text.replace(/["#<>`\r\n&]/g, (mark) => `#${mark.charCodeAt(0)};`);

/** A flowchart with the critical path in thick arrows. */
export function toMermaid<Node extends GraphNode & { title: string }>(graph: PlanGraph<Node>): string {
  const names = new Map(graph.order.map(({ id }, index) => [id, `s${index + 1}`]));
  const critical = graph.criticalPath.map(({ id }) => id);
  const arrow = (from: string, to: string): string =>
    critical.includes(from) && critical[critical.indexOf(from) + 1] === to ? '==>' : '-->';
  return [
    'flowchart TD',
    ...graph.order.map(({ id, title }) => `  ${names.get(id)}["${escaped(title)}"]`),
    ...graph.order.flatMap(({ id, dependsOn }) =>
      dependsOn.map((from) => `  ${names.get(from)} ${arrow(from, id)} ${names.get(id)}`),
    ),
  ].join('\n');
}
