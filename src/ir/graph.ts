import type { Block } from "./code";

/** Blocks are numbered by their place in the function. An edge is listed once for each time it is written. */
export interface Graph {
  readonly indexOf: ReadonlyMap<string, number>;
  readonly successors: readonly (readonly number[])[];
  readonly predecessors: readonly (readonly number[])[];
}

function successorLabels(block: Block): readonly string[] {
  const last = block.instructions.at(-1);
  return last === undefined || last.op === "phi" ? [] : (last.labels ?? []);
}

/** Every label that a terminator names must exist. */
export function controlFlowGraph(blocks: readonly Block[]): Graph {
  const indexOf = new Map(blocks.map((block, index) => [block.label, index]));
  const successors = blocks.map((block) => successorLabels(block).map((label) => indexOf.get(label)!));
  const predecessors = blocks.map((): number[] => []);
  successors.forEach((targets, from) => targets.forEach((to) => predecessors[to].push(from)));
  return { indexOf, successors, predecessors };
}

interface Search {
  readonly preOrder: number[];
  readonly postOrder: number[];
  /** By block; -1 for the entry and for blocks that are not reached. */
  readonly parent: number[];
}

function depthFirst(successors: readonly (readonly number[])[]): Search {
  const search: Search = { preOrder: [0], postOrder: [], parent: successors.map(() => -1) };
  const edgesTaken = successors.map(() => 0);
  for (let block = 0; block >= 0;) {
    const next = successors[block].at(edgesTaken[block]++);
    if (next === undefined) {
      search.postOrder.push(block);
      block = search.parent[block];
    } else if (next !== 0 && search.parent[next] < 0) {
      search.parent[next] = block;
      search.preOrder.push(next);
      block = next;
    }
  }
  return search;
}

/** The reachable blocks, each before its successors except along an edge that closes a loop. */
export function reversePostOrder(graph: Graph): number[] {
  return depthFirst(graph.successors).postOrder.reverse();
}

function placesIn(order: readonly number[], blockCount: number): number[] {
  const places = new Array<number>(blockCount).fill(-1);
  order.forEach((block, place) => (places[block] = place));
  return places;
}

/** By Lengauer and Tarjan's algorithm. -1 for the entry and for blocks that are not reached. */
export function immediateDominators({ successors, predecessors }: Graph): number[] {
  const { preOrder, parent } = depthFirst(successors);
  const semi = placesIn(preOrder, successors.length);
  const ancestor = successors.map(() => -1);
  const best = successors.map((_, block) => block);
  const waiting = successors.map((): number[] => []);
  const dominator = successors.map(() => -1);

  function lowestSemiAbove(block: number): number {
    const path: number[] = [];
    for (let step = block; ancestor[step] >= 0 && ancestor[ancestor[step]] >= 0; step = ancestor[step]) path.push(step);
    for (const step of path.reverse()) {
      if (semi[best[ancestor[step]]] < semi[best[step]]) best[step] = best[ancestor[step]];
      ancestor[step] = ancestor[ancestor[step]];
    }
    return best[block];
  }

  for (const block of preOrder.slice(1).reverse()) {
    for (const from of predecessors[block]) {
      if (semi[from] >= 0) semi[block] = Math.min(semi[block], semi[lowestSemiAbove(from)]);
    }
    waiting[preOrder[semi[block]]].push(block);
    ancestor[block] = parent[block];
    for (const other of waiting[parent[block]].splice(0)) {
      const lowest = lowestSemiAbove(other);
      dominator[other] = semi[lowest] < semi[other] ? lowest : parent[block];
    }
  }
  for (const block of preOrder.slice(1)) {
    if (dominator[block] !== preOrder[semi[block]]) dominator[block] = dominator[dominator[block]];
  }
  return dominator;
}

export interface Dominance {
  isReachable(block: number): boolean;
  /** Whether every path from the entry to `block` passes `dominator`, which holds if there is no such path. */
  dominates(dominator: number, block: number): boolean;
}

export function dominance(graph: Graph): Dominance {
  const children = graph.successors.map((): number[] => []);
  immediateDominators(graph).forEach((dominator, block) => children[dominator]?.push(block));
  const { preOrder, postOrder } = depthFirst(children);
  const entered = placesIn(preOrder, children.length);
  const left = placesIn(postOrder, children.length);
  return {
    isReachable: (block) => entered[block] >= 0,
    dominates: (dominator, block) =>
      entered[block] < 0 || (entered[dominator] <= entered[block] && left[block] <= left[dominator]),
  };
}
