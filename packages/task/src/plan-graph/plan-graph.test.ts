import fc from 'fast-check';
import { expect, test } from 'vitest';
import { graphProblems, inferDependencies, PlanGraph, runGraph, simulate, toMermaid } from './index.ts';

const seeded = { seed: 2027, numRuns: 200 };
const paths = fc.subarray(['src', 'src/a.ts', 'src/b.ts', 'docs/*.md', 'docs/x.md', 'new.txt'], { maxLength: 2 });
const graphs = fc
  .array(
    fc.record({
      links: fc.array(fc.nat(), { maxLength: 3 }),
      seconds: fc.integer({ min: 1, max: 9 }),
      priority: fc.nat(10),
      reads: paths,
      writes: paths,
    }),
    { minLength: 1, maxLength: 14 },
  )
  .map((rows) =>
    rows.map(({ links, ...row }, i) => ({
      ...row,
      id: `n${i}`,
      dependsOn: i ? [...new Set(links.map((link) => `n${link % i}`))] : [],
    })),
  )
  .chain((nodes) => fc.shuffledSubarray(nodes, { minLength: nodes.length }));

const byId = (nodes, id) => nodes.find((node) => node.id === id);
const longestTo = (nodes, node) =>
  node.seconds + Math.max(0, ...node.dependsOn.map((id) => longestTo(nodes, byId(nodes, id))));
const reaches = (nodes, node, target) =>
  node.dependsOn.some((id) => id === target || reaches(nodes, byId(nodes, id), target));

test('the order respects dependencies, and the critical path is the longest chain', () => {
  fc.assert(
    fc.property(graphs, (nodes) => {
      const graph = new PlanGraph(nodes);
      const groupOf = (id) => graph.groups.findIndex((group) => byId(group, id));
      expect(graph.order).toHaveLength(nodes.length);
      for (const node of nodes) for (const id of node.dependsOn) expect(groupOf(id)).toBeLessThan(groupOf(node.id));

      const longest = Math.max(...nodes.map((node) => longestTo(nodes, node)));
      const path = graph.criticalPath;
      expect(path.reduce((sum, node) => sum + node.seconds, 0)).toBe(longest);
      for (const [i, node] of path.slice(1).entries()) expect(node.dependsOn).toContain(path[i].id);
      expect(simulate(graph, nodes.length).seconds).toBe(longest);
      expect(simulate(graph, 1).seconds).toBe(nodes.reduce((sum, node) => sum + node.seconds, 0));
    }),
    seeded,
  );
});

test('a link back to a dependent is named as a circle', () => {
  fc.assert(
    fc.property(graphs, (nodes) => {
      expect(graphProblems(nodes)).toEqual([]);
      const last = nodes.find((node) => node.dependsOn.length);
      fc.pre(last);
      const circular = nodes.map((node) =>
        node.id === last.dependsOn[0] ? { ...node, dependsOn: [...node.dependsOn, last.id] } : node,
      );
      expect(graphProblems(circular).join()).toMatch(new RegExp(`Circular dependency:.* ${last.id}\\b`));
    }),
    seeded,
  );
});

test('after inference there is no circle, and no two steps that may overlap share a file that one writes', () => {
  const covers = (a, b) => a === b || (a === 'src' && b.startsWith('src/')) || (a === 'docs/*.md' && b === 'docs/x.md');
  const clash = (some, others) => some.some((a) => others.some((b) => covers(a, b) || covers(b, a)));
  fc.assert(
    fc.property(graphs, (nodes) => {
      const graph = new PlanGraph(inferDependencies(nodes, (path) => path !== 'new.txt'));
      for (const a of nodes) {
        expect(byId(graph.order, a.id).dependsOn).toEqual(expect.arrayContaining(a.dependsOn));
        for (const b of nodes.filter(({ id }) => graph.mayOverlap(a.id, id)))
          expect(clash(a.writes, [...b.reads, ...b.writes])).toBe(false);
      }
    }),
    seeded,
  );
});

test('a file that does not exist yet is written before it is read, and unrelated steps stay apart', () => {
  const step = (id, reads, writes) => ({ id, reads, writes, dependsOn: [] });
  const steps = [
    step('use', ['./gen/api.ts'], []),
    step('make', [], ['gen/api.ts']),
    step('other', [], ['gen/api.tsx']),
  ];
  expect(inferDependencies(steps, () => false).map((node) => node.dependsOn)).toEqual([['make'], [], []]);
});

test('the scheduler keeps its limit, runs a step once and after its dependencies, and skips only dependents of a failure', async () => {
  await fc.assert(
    fc.asyncProperty(
      graphs,
      fc.integer({ min: 1, max: 5 }),
      fc.nat(20),
      fc.scheduler(),
      async (nodes, maxParallel, failing, clock) => {
        const [done, skipped, failed] = [[], [], `n${failing}`];
        let active = 0;
        const run = async (node) => {
          expect(++active).toBeLessThanOrEqual(maxParallel);
          expect(done).toEqual(expect.arrayContaining(node.dependsOn));
          await clock.schedule(Promise.resolve());
          active -= 1;
          return node.id === failed ? 'failed' : done.push(node.id) && 'done';
        };
        await clock.waitFor(
          runGraph(new PlanGraph(nodes), { maxParallel, alreadyDone: [], run, skip: (node) => skipped.push(node.id) }),
        );
        const ids = (keep) =>
          nodes
            .filter(keep)
            .map((node) => node.id)
            .sort();
        expect(skipped.sort()).toEqual(ids((node) => reaches(nodes, node, failed)));
        expect(done.sort()).toEqual(ids((node) => node.id !== failed && !reaches(nodes, node, failed)));
      },
    ),
    seeded,
  );
});

test('the critical path starts first, and a title stays text in the diagram', () => {
  const node = (id, seconds, priority, dependsOn = []) => ({ id, title: `${id}"]`, seconds, priority, dependsOn });
  const graph = new PlanGraph([node('short', 2, 10), node('head', 1, 0), node('tail', 5, 0, ['head'])]);
  expect([...simulate(graph, 1).starts.keys()]).toEqual(['head', 'tail', 'short']);
  expect(toMermaid(graph)).toBe('flowchart TD\n  s1["short#34;]"]\n  s2["head#34;]"]\n  s3["tail#34;]"]\n  s2 ==> s3');
});
