import type { Block } from "../ir/code";
import { controlFlowGraph, reversePostOrder } from "../ir/graph";
import type { Term } from "../smt/term";
import type { Terms } from "../smt/terms";
import { definedAhead } from "./definedness";
import type { Machine, Register } from "./machine";
import type { Site } from "./site";
import { mergeStates, type State } from "./state";
import { selectAmong, selectDatum, type Datum } from "./values";

interface Edge {
  readonly from: string;
  readonly when: Term;
  readonly state: State;
  readonly registers: Map<string, Register>;
  /** How often it has gone back to each block, by that block's place in the order. */
  readonly trips: readonly number[];
}

function overEdges(t: Terms, edges: readonly Edge[], valueOf: (edge: Edge) => Datum): Datum {
  return selectAmong(edges, valueOf, (when, a, b) => selectDatum(t, when, a, b));
}

/** In a loop a register is defined more than once, so the edges into a block can disagree on it. */
function mergeRegisters(t: Terms, edges: readonly Edge[]): Map<string, Register> {
  const merged = new Map<string, Register>();
  for (const [name, register] of edges[0].registers) {
    if (edges.every((edge) => edge.registers.get(name) === register)) merged.set(name, register);
    else if (edges.every((edge) => edge.registers.has(name))) {
      merged.set(name, (site) => overEdges(t, edges, (edge) => edge.registers.get(name)!(site)));
    }
  }
  return merged;
}

function runBlock(machine: Machine, block: Block, edges: readonly Edge[]): void {
  const { registers } = machine;
  const ahead = definedAhead(block);
  for (const [index, instruction] of block.instructions.entries()) {
    machine.mustBeDefined = instruction.op === "phi" ? undefined : ahead[index];
    if (instruction.op !== "phi") {
      machine.execute(instruction);
      continue;
    }
    const incoming = (site: Site, edge: Edge): Datum => {
      machine.registers = edge.registers;
      const value = machine.evaluate(instruction.operands[instruction.labels!.indexOf(edge.from)], site);
      machine.registers = registers;
      return value;
    };
    machine.execute(instruction, (site) => [overEdges(site.t, edges, (edge) => incoming(site, edge))]);
  }
}

/** Runs every path at once, going round each loop up to its bound. Gives the condition for going past that. */
export function runBlocks(machine: Machine): Term {
  const { t, settings } = machine.world;
  const { blocks } = machine.func;
  const graph = controlFlowGraph(blocks);
  const order = reversePostOrder(graph);
  const places = new Map(order.map((block, place) => [blocks[block].label, place]));
  const hasLoop = order.some((block, place) =>
    graph.successors[block].some((to) => places.get(blocks[to].label)! <= place),
  );
  const waiting = order.map((): Edge[] => []);
  waiting[0].push({ from: "", when: t.true, state: machine.state, registers: machine.registers, trips: [] });
  let pastBound = t.false;

  for (let place = 0; place < order.length;) {
    const edges = waiting[place].splice(0);
    const block = blocks[order[place]];
    const here = place++;
    if (edges.length === 0) continue;
    machine.state = mergeStates(
      t,
      edges.map((edge) => edge.state),
    );
    if (hasLoop) machine.registers = mergeRegisters(t, edges);
    machine.jumps = [];
    runBlock(machine, block, edges);

    const tripsTo = (header: number): number => Math.max(...edges.map((edge) => edge.trips[header] ?? 0));
    for (const { label, when } of machine.jumps) {
      if (when === t.false) continue;
      const to = places.get(label)!;
      const trips = hasLoop ? Array.from({ length: Math.min(to, here) + 1 }, (_, header) => tripsTo(header)) : [];
      if (to <= here && ++trips[to] > settings.unroll[machine.side]) {
        pastBound = t.or(pastBound, when);
        continue;
      }
      const state = { ...machine.state, reached: when };
      waiting[to].push({ from: block.label, when, state, registers: machine.registers, trips });
      place = Math.min(place, to);
    }
  }
  machine.mustBeDefined = undefined;
  return pastBound;
}
