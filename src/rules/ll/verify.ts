import type { Func, Instruction, Value } from "../../ir/code";
import { controlFlowGraph, dominance, type Dominance, type Graph } from "../../ir/graph";
import { illFormed, unsupported } from "../../ir/position";
import { voidType, type Type } from "../../ir/types";
import { didYouMean } from "../nearest";
import { printValue } from "./print";
import { sameType, shown } from "./types";

interface Definition {
  readonly type: Type;
  readonly block: number;
  /** -1 for a parameter. */
  readonly index: number;
  readonly op?: string;
}

const oneBlock: Dominance = { isReachable: () => true, dominates: () => true };

/** What LLVM's verifier asks of a body as a whole: labels, definitions, dominance, phis and returns. */
export function verifyFunction({ parameters, blocks, returnType }: Func): void {
  const definitions = new Map<string, Definition>();
  const labels = new Set(blocks.map(({ label }) => label));
  for (const { name, type } of parameters) definitions.set(name, { type, block: 0, index: -1 });
  blocks.forEach(({ instructions }, block) =>
    instructions.forEach(({ op, result, type, labels: named, at }, index) => {
      if (result !== undefined) definitions.set(result, { type, block, index, op });
      for (const label of named ?? []) {
        if (!labels.has(label)) illFormed(`there is no block %${label}${didYouMean(label, labels, "%")}`, at);
        if (op !== "phi" && label === blocks[0].label) illFormed("nothing may branch to the entry block", at);
      }
    }),
  );
  const graph = controlFlowGraph(blocks);
  const dominators = blocks.length === 1 ? oneBlock : dominance(graph);

  function checkUse(value: Value, { at, op }: Instruction, block: number, index: number): void {
    if (value.kind !== "register") return;
    const { name } = value;
    const defined =
      definitions.get(name) ?? illFormed(`%${name} is not defined${didYouMean(name, definitions.keys(), "%")}`, at);
    if (!sameType(defined.type, value.type)) {
      illFormed(`%${name} has the type ${shown(defined.type)}, but is used as ${shown(value.type)}`, at);
    }
    const precedes = defined.block === block ? defined.index < index : dominators.dominates(defined.block, block);
    if (!precedes && dominators.isReachable(block))
      illFormed(`the definition of %${name} does not dominate this use`, at);
    if (op.startsWith("llvm.lifetime.") && defined.op !== "alloca")
      unsupported(`'${op}' of anything but an alloca is not modelled`, at);
  }

  blocks.forEach(({ instructions }, block) =>
    instructions.forEach((instruction, index) => {
      const { op, operands, call, bundles, at } = instruction;
      if (op === "phi") {
        if (index > 0 && instructions[index - 1].op !== "phi") illFormed("phis come first in their block", at);
        checkIncoming(instruction, graph, block);
        operands.forEach((value, i) =>
          checkUse(value, instruction, graph.indexOf.get(instruction.labels![i])!, Infinity),
        );
        return;
      }
      for (const value of operands) checkUse(value, instruction, block, index);
      if (call) checkUse(call.callee, instruction, block, index);
      if (call?.tail === "musttail") checkMustTail(instruction, instructions.slice(index + 1, index + 3));
      bundles?.forEach((bundle) => bundle.operands.forEach((value) => checkUse(value, instruction, block, index)));
      if (op === "ret" && !sameType(operands[0]?.type ?? voidType, returnType)) {
        illFormed(`the function returns ${shown(returnType)}, not ${shown(operands[0]?.type ?? voidType)}`, at);
      }
    }),
  );
}

/** One `bitcast` of the result may come between. */
function checkMustTail(call: Instruction, [next, further]: readonly Instruction[]): void {
  const passesOn = ({ result }: Instruction, { operands: [value] }: Instruction): boolean =>
    value?.kind === "register" && value.name === result;
  const [last, end] = next.op === "bitcast" && passesOn(call, next) ? [next, further] : [call, next];
  const isFree = end.operands.every(({ kind }) => kind === "undef" || kind === "poison");
  if (end.op !== "ret" || !(isFree || passesOn(last, end)))
    illFormed("a musttail call must be followed by a ret of its result", call.at);
}

function checkIncoming({ labels = [], operands, at }: Instruction, graph: Graph, block: number): void {
  const ascending = (a: number, b: number): number => a - b;
  const given = labels.map((label) => graph.indexOf.get(label)!).sort(ascending);
  const expected = graph.predecessors[block];
  if (given.length !== expected.length || given.some((from, index) => from !== expected[index])) {
    illFormed("a phi needs one value for each edge into its block, and no other", at);
  }
  const firstValues = new Map<string, Value>();
  labels.forEach((label, index) => {
    const first = firstValues.get(label);
    if (first === undefined) firstValues.set(label, operands[index]);
    else if (printValue(first) !== printValue(operands[index])) illFormed(`this phi has two values for %${label}`, at);
  });
}
