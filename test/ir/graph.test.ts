import fc from "fast-check";
import { expect, test } from "vitest";
import { controlFlowGraph, dominance, reversePostOrder } from "../../src/ir/graph";

const graphOf = (edges) =>
  controlFlowGraph(
    edges.map((targets, i) => ({ label: `${i}`, instructions: [{ op: "switch", labels: targets.map(String) }] })),
  );

function reachedWithout(edges, removed) {
  const reached = new Set(removed === 0 ? [] : [0]);
  for (const block of reached) for (const next of edges[block]) if (next !== removed) reached.add(next);
  return reached;
}

const anyEdges = fc
  .integer({ min: 1, max: 14 })
  .chain((count) => fc.array(fc.array(fc.nat(count - 1), { maxLength: 3 }), { minLength: count, maxLength: count }));

test("a block dominates those that cannot be reached without it", () => {
  const property = fc.property(anyEdges, (edges) => {
    const { dominates, isReachable } = dominance(graphOf(edges));
    const blocks = [...edges.keys()];
    expect(blocks.filter(isReachable)).toEqual(blocks.filter((block) => reachedWithout(edges, -1).has(block)));
    for (const a of blocks) {
      const reached = reachedWithout(edges, a);
      expect(blocks.filter((b) => dominates(a, b))).toEqual(blocks.filter((b) => !reached.has(b)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("with no loop, reverse post-order puts each reachable block before its successors", () => {
  const property = fc.property(anyEdges, (all) => {
    const edges = all.map((targets, from) => targets.filter((to) => to > from));
    const order = reversePostOrder(graphOf(edges));
    expect(new Set(order)).toEqual(reachedWithout(edges, -1));
    expect(order.every((from, place) => edges[from].every((to) => order.indexOf(to) > place))).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
